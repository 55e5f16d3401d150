// `shoal watch`: the live aquarium in the terminal.
#pragma once

#include "client/terminal/cli/subcommand.h"

extern const subcommand watch_subcommand;
