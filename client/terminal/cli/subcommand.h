// How a command of `shoal` is declared. Parsing, help, the man pages and completion all follow from it.
#pragma once

#include "protocol/commands.h"

#include <jansson.h>
#include <stdint.h>

typedef enum {
    PARAMETER_TEXT,
    PARAMETER_FILE,
    PARAMETER_SWITCH,   // a flag with no value
    PARAMETER_WHOLE,    // 0 or more
    PARAMETER_DURATION, // seconds, or such as 90m
} parameter_type;

typedef struct {
    const char *name;  // the flag without its dashes, and the key in `invocation.args`
    const char *value; // what usage calls the value; NULL for the name in capitals
    const char *help;
    parameter_type type;
    bool positional, required;
    const char *const *choices;    // ends with NULL; any other value is refused
    const char *catalog;           // the list of /api/catalog that completion offers, such as "species"
    bool alone;                    // a switch that replaces the command, so that it takes no other parameter
    const command_argument *rules; // where set, these read and check the value
} parameter;

#define DB_PARAMETER \
    { .name = "db", .value = "FILE", .help = "read a shoal.db or a backup, with no server", .type = PARAMETER_FILE }

enum { MAX_PARAMETERS = 12 };

typedef struct subcommand subcommand;

typedef struct {
    const subcommand *command;
    json_t *args; // the parameters that were given, checked against their types
    bool json;
    const char *url, *token_file, *ca_file; // as typed, or NULL
    bool misused;                           // set by invocation_misuse
} invocation;

struct subcommand {
    const char *name;
    const char *help;    // one line, with no full stop
    const char *details; // paragraphs for its own help and man page, or NULL
    const char *example; // what follows "shoal ", or NULL
    parameter parameters[MAX_PARAMETERS];
    // Prints results on standard output. On false, the caller prints `why` and exits with 1, or 2 after a misuse.
    bool (*run)(invocation *call, failure *why);
};

// NULL where it was not given.
static inline const char *invocation_text(const invocation *call, const char *name) {
    return json_string_value(json_object_get(call->args, name));
}

static inline bool invocation_has(const invocation *call, const char *name) {
    return json_object_get(call->args, name) != NULL;
}

static inline int64_t invocation_whole(const invocation *call, const char *name, int64_t otherwise) {
    return invocation_has(call, name) ? json_integer_value(json_object_get(call->args, name)) : otherwise;
}

// For wrong usage that the declaration cannot express: `return invocation_misuse(call, why, ...)`.
#define invocation_misuse(call, why, ...) ((call)->misused = true, fail(why, FAILURE_BAD_REQUEST, __VA_ARGS__))

// Defined in history/. Ends with a row that has no name.
extern const subcommand history_subcommands[];
