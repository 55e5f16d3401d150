// Printing a list that may be a year long, a page at a time.
#pragma once

#include "client/terminal/history/source.h"

typedef struct {
    const char *path, *key; // the route, and its answer's array
    const char *if_empty;
    void (*set_filters)(source *from);
    void (*print)(const json_t *page, bool with_heading);
} listing;

// Prints the newest --limit items, oldest first; with --json, as one array.
bool listing_run(const listing *self, invocation *call, failure *why);
