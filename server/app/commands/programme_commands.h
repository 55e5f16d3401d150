// What other commands ask of the programme's.
#pragma once

#include "server/app/commands/command_call.h"

// Adds a sentence to the answer for each entry that still gives a species by a name that it has lost.
void programme_warn_of_lost_name(command_call *call, const char *name);
