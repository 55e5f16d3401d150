// Every command of `shoal`: the server's command table, the history commands, and the few of its own.
#pragma once

#include "client/terminal/watch/watch.h"

typedef enum { TOPIC_LOOKING, TOPIC_ACTING, TOPIC_RUNNING, TOPIC_HISTORY, TOPIC_COUNT } topic;
extern const char *const topic_titles[TOPIC_COUNT];

typedef struct {
    subcommand declared;
    topic subject;
    const command *served; // its row in the server's table, or NULL
    const key_help *keys;  // or NULL
} catalogue_entry;

// NULL past the last.
const catalogue_entry *catalogue_at(size_t index);
// NULL for an unknown name, with the nearest one in `why`.
const catalogue_entry *catalogue_find(const char *name, failure *why);

// The flags that every command takes. Ends with a row that has no name.
extern const parameter common_parameters[];

#define FOR_EACH_PARAMETER(each, list) for (const parameter *(each) = (list); (each)->name; (each)++)
