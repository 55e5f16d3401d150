// A gateway's viewers. Their roles and budgets are kept at the world's server, and the gateway only carries messages.
#pragma once

#include "server/app/relay/gateway_link.h"
#include "server/app/sessions/local_sessions.h"

// Each takes the rest of a packet of that kind.
void relayed_sessions_hear_hello(gateway_link *self, packet *in, local_sessions *sessions);
void relayed_sessions_hear_command(gateway_link *self, packet *in);
// Passes it on, and counts it, only if any focuses are left.
void relayed_sessions_hear_focus(gateway_link *self, packet *in, uint32_t *focuses_left);
void relayed_sessions_hear_close(gateway_link *self, packet *in);

void relayed_sessions_end(gateway_link *self);
