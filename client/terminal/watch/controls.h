// What keys, the mouse and the `:` line do.
#pragma once

#include "client/terminal/watch/session.h"

void controls_press(session *self, press input);
// Renews the tree while it is open.
void controls_keep_fresh(session *self);

// Runs a line as `shoal` would, but in this session.
void orders_run(session *self, const char *line);
