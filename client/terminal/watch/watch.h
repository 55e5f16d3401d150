// `shoal watch`: the live aquarium in the terminal.
#pragma once

#include "client/terminal/cli/subcommand.h"

extern const subcommand watch_subcommand;

typedef struct {
    const char *keys, *meaning;
} key_help;

// For `?`, --help and the man page. Ends with a row that has no keys.
extern const key_help watch_keys[];
