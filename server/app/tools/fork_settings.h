// The settings that a fork is saved with.
#pragma once

#include "server/app/tools/tools.h"
#include "server/store/fork/fork.h"

// Applies the flags' live settings, and keeps all of the world's own, so that it goes on alike without the original's
// file and variables. A restocked world has none of its own, and gets what the original would have started with.
bool fork_settle_settings(world_fork *made, const invocation *call, bool is_restocked, failure *why);

// What --set gives of those that are read at start goes in a settings file. One that is there already is left
// alone, unless a fork that was cut short left it.
bool fork_check_settings_file(const invocation *call, const char *into, failure *why);
bool fork_write_settings_file(world_fork *made, const invocation *call, const char *into, failure *why);
