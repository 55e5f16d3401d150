// The commands that ask the server one thing and print its answer.
#pragma once

#include "client/terminal/cli/subcommand.h"

// For rows of the server's command table.
bool run_on_server(invocation *call, failure *why);
bool run_status(invocation *call, failure *why);
bool run_event(invocation *call, failure *why);
bool run_schedule(invocation *call, failure *why);
bool run_get(invocation *call, failure *why);
bool run_cross(invocation *call, failure *why);

extern const subcommand objects_subcommand, backup_subcommand, programme_subcommand, token_subcommand;

// Prints `answer` as JSON if that was asked for, else through `print`, and releases it. False for a NULL answer.
bool show_answer(const invocation *call, json_t *answer, void (*print)(const json_t *answer));

// The server's result for the call's own command and arguments, or NULL.
json_t *send_command(const invocation *call, failure *why);
// The same for another command, whose `args` it takes.
json_t *send_other_command(const invocation *call, command_id id, json_t *args, failure *why);
// Releases the rest of the answer, which may be NULL.
json_t *take_part(json_t *answer, const char *key);
void print_result(const json_t *result);

bool run_design(invocation *call, failure *why);
bool run_names(invocation *call, failure *why);
