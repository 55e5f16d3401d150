// The history commands.
#pragma once

#include "client/terminal/cli/subcommand.h"

// Ends with a row that has nothing to run.
extern const subcommand history_subcommands[];
