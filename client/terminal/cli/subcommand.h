// A command of `shoal`, and one call of it.
#pragma once

#include "common/command_line.h"
#include "protocol/command_words.h"

#include <stdint.h>

#define DB_PARAMETER \
    { .name = "db", .value = "FILE", .help = "read a shoal.db or a backup, with no server", .type = PARAMETER_FILE }

typedef enum { TOPIC_LOOKING, TOPIC_ACTING, TOPIC_RUNNING, TOPIC_HISTORY, TOPIC_COUNT } topic;

typedef struct {
    const char *keys, *meaning;
} key_help;

typedef struct subcommand subcommand;

typedef struct {
    command_line line;         // owns `args` and the texts
    const subcommand *command; // NULL if none was named
    json_t *args;              // the command's own parameters that were given, checked against their types
    bool json;
    const char *url, *token_file, *ca_file; // as typed, or NULL
    json_t *refusal;                        // the server's answer to the last request if it refused, else empty
    bool misused;                           // set by invocation_misuse
} invocation;

struct subcommand {
    command_syntax syntax;
    // Prints results on standard output. On false, the caller prints `why` and exits with 1, or 2 after a misuse.
    bool (*run)(invocation *call, failure *why);
    topic subject;
    const command *server_row; // in the server's table, or NULL
    const key_help *keys;      // ends with a row that has none; or NULL
    // Optional. It rewrites a short form in `args`, before they are checked for completeness.
    bool (*expand)(invocation *call, failure *why);
};

// Reads words from a shell or from the `:` line of `shoal watch`. Release `call` even after a refusal.
bool invocation_read(invocation *call, const program_syntax *program, size_t count, char *const *words, failure *why);
// Refuses a call that lacks something.
bool invocation_check_complete(invocation *call, failure *why);
void invocation_release(invocation *call);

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
