// What the keys and the mouse do.
#pragma once

#include "client/terminal/watch/session.h"

void controls_press(session *self, press input);
// Renews the tree while it is open.
void controls_keep_fresh(session *self);

// For `?`, --help and the man page.
extern const key_help watch_keys[];
