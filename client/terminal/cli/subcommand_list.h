// Every command of `shoal`: the server's command table, the history commands, and the few of its own.
#pragma once

#include "client/terminal/cli/subcommand.h"

extern const program_syntax shoal_syntax;
extern const char *const topic_titles[TOPIC_COUNT];

// NULL past the last.
const subcommand *subcommand_at(size_t index);
