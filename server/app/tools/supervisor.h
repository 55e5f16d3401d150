// Tells systemd how the server is, if systemd is listening (sd_notify's protocol: one datagram).
#pragma once

void supervisor_notify(const char *state);
