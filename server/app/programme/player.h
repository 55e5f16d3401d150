// Runs the programme's commands when they fall due, as an operator would.
#pragma once

#include "server/app/commands/dispatcher.h"

// Call it about once a second. Returns whether any fired.
bool programme_play(dispatcher *through);
