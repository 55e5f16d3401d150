// Questions about a world's history, answered from its database without changing it. The server's /api/ routes and
// `shoal --db` both come through history_answer; docs/history.md gives the routes, parameters and shapes.
#pragma once

#include "common/failure.h"
#include "common/history/question.h"

#include <stdatomic.h>
#include <stdio.h>

// A read-only connection, for one thread at a time. Keep it between questions: it caches the lineage, and holds no
// transaction open.
typedef struct history history;

// Takes a live shoal.db or a backup.
history *history_open(const char *file, failure *why);
void history_close(history *self);

// True for /api/species, /api/species/ID, /api/tree, /api/census, /api/lineages, /api/foodweb, /api/events,
// /api/news, /api/ancestor, /api/digest, /api/report, /api/moments, /api/clips, /api/clips/ID and /api/export.
bool history_has_route(const char *path);

// Writes the answer to `out` and returns its content type, or NULL for a refusal. A bad question is refused before
// anything is written. JSON answers stay within a few megabytes; an export of a year's history is about 500 MB, so
// give it a file rather than memory. It may take seconds: call it off the tick's thread.
const char *history_answer(history *self, const history_question *question, FILE *out, failure *why);

// From now on an answer is given up once `*flag` is true, which any thread may make it. NULL for no flag.
void history_cancel_when(history *self, const atomic_bool *flag);
