// The commands that ask the server one thing and print its answer.
#pragma once

#include "client/terminal/cli/subcommand.h"

// For rows of the server's command table.
bool run_on_server(invocation *call, failure *why);
bool run_status(invocation *call, failure *why);
bool run_event(invocation *call, failure *why);
bool run_get(invocation *call, failure *why);
bool run_cross(invocation *call, failure *why);

extern const subcommand objects_subcommand, backup_subcommand;

// Prints `answer` as JSON if that was asked for, else through `print`, and releases it. False for a NULL answer.
bool show_answer(const invocation *call, json_t *answer, void (*print)(const json_t *answer));

// The server's result for the call's own command and arguments, or NULL.
json_t *send_command(const invocation *call, failure *why);

// Gathers the flags `--gene` into the argument `genes`.
bool expand_genes(invocation *call, failure *why);
bool run_design(invocation *call, failure *why);
bool run_names(invocation *call, failure *why);
