// Commands from the `:` line, and from the keys that stand for them.
#pragma once

#include "client/terminal/watch/session.h"

// Runs a line as `shoal` would, but in this session.
void typed_command_run(session *self, const char *line);
// Obeys the arguments of `watch`: a place or a species, a zoom and a budget.
void typed_command_aim(session *self, const invocation *call);
