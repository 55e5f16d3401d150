// Questions about a world's history, answered from its database without changing it. The server's /api/ routes and
// `shoal --db` both come through history_answer; docs/history.md gives the routes, parameters and shapes.
#pragma once

#include "common/failure.h"

#include <stddef.h>
#include <stdio.h>

// A read-only connection, for one thread at a time. Keep it between questions: it caches the lineage, and holds no
// transaction open.
typedef struct history history;

// Takes a live shoal.db or a backup.
history *history_open(const char *file, failure *why);
void history_close(history *self);

// Both are plain text, with any URL encoding already undone.
typedef struct {
    const char *name, *value;
} history_parameter;

typedef struct {
    const char *path; // such as "/api/species/Krakenodon", decoded and without its query
    const history_parameter *parameters;
    size_t parameter_count;
} history_question;

// True for /api/species, /api/species/ID, /api/tree, /api/census, /api/events, /api/ancestor, /api/digest and
// /api/export.
bool history_has_route(const char *path);

// Writes the answer to `out` and returns its content type, or NULL for a refusal. A bad question is refused before
// anything is written. JSON answers stay within a few megabytes; an export of a year's history is up to 300 MB, so
// give it a file rather than memory. It may take seconds: call it off the tick's thread.
const char *history_answer(history *self, const history_question *question, FILE *out, failure *why);

// The values of an export's `format`. Ends with NULL.
extern const char *const history_export_formats[];
