// The history commands of `shoal`: species, show, tree, ancestor, digest, events and export.
#pragma once

#include "common/history/history.h"

typedef struct {
    const char *name;        // the flag without its dashes, and the argument's name in a history_call
    const char *placeholder; // such as "TIME"; NULL for a switch
    const char *help;
    bool positional, required;
    const char *const *choices; // NULL, or ends with NULL
} history_option;

typedef struct {
    const char *name, *help;
    const history_option *options; // ends with a NULL name. Every command also takes --db FILE
} history_command;

// NULL past the last.
const history_command *history_command_at(size_t index);

typedef struct {
    const char *command;
    const history_parameter *arguments; // the options given, by name; a switch has the value "1"
    size_t argument_count;
    const char *database; // --db, or NULL to ask the server through `get`
    // GETs `target` (an encoded path and query) and writes the body of a 200 to `out`; else fills `why`.
    bool (*get)(void *context, const char *target, FILE *out, failure *why);
    void *context;
    FILE *out;
    bool json, colour, unicode;
    unsigned columns; // the terminal's width, or 0 when `out` is not a terminal
} history_call;

// A failure with FAILURE_BAD_REQUEST is wrong usage.
bool history_command_run(const history_call *call, failure *why);
