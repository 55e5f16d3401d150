// Where a history command gets its answers: the file of --db, or else the server.
#pragma once

#include "client/terminal/cli/subcommand.h"
#include "common/history/history.h"

typedef struct {
    invocation *call;
    history *file; // NULL to ask the server
    json_t *query; // the parameters of the next question, as text
} source;

// Sets a parameter of the next question. A NULL value removes it.
void source_set(source *self, const char *name, const char *value);
void source_set_whole(source *self, const char *name, int64_t value);
// Passes on the command's arguments of these names, which end with NULL.
void source_forward(source *self, const char *const *names);

// The caller owns the answer.
json_t *source_ask(source *self, const char *path, failure *why);
bool source_download(source *self, const char *path, FILE *destination, failure *why);

// Opens the source, and prints what `ask` returns: as JSON, or through `print`.
bool source_run(invocation *call, json_t *(*ask)(source *from, failure *why), void (*print)(const json_t *answer),
                failure *why);
bool source_open(source *self, invocation *call, failure *why);
// Leaves the call's times as they were typed, to be read in the zone of whatever answers.
bool source_open_as_typed(source *self, invocation *call, failure *why);
void source_close(source *self);
