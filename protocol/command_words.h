// The server's commands as they are typed, for `shoal` and for the programme.
#pragma once

#include "common/syntax.h"
#include "protocol/commands.h"

command_syntax command_syntax_of(const command *row);
// Makes the values that were read with that syntax into the command's `args`.
void command_gather_arguments(json_t *values);
// Reads a line such as "feed 50% 20% --kind krill". Returns its checked `args`, or NULL.
json_t *command_read_line(const char *line, const command **row, failure *why);

// A parameter's `read`, where its `rules` are a command_argument.
json_t *parameter_read_by_rules(const parameter *self, const char *word, failure *why);
