// Paging through a table whose rows have an `id`, a `tick` and an `at` that rise together: `events` or `news`.
#pragma once

#include "common/history/inquiry.h"

// From `first` to just before `end`.
typedef struct {
    int64_t first, end;
} id_range;

id_range feed_range(inquiry *ask, const char *table, inquiry_period period);

typedef struct {
    id_range ids; // those still to come
    bool newest_first;
    size_t limit;
} feed_page;

// Reads the span, `order`, `after` and `limit`.
feed_page feed_read_page(inquiry *ask, const char *table);
// {KEY: [...], next}, from rows that begin with their id.
json_t *feed_page_json(inquiry *ask, feed_page page, sqlite3_stmt *rows, const char *key,
                       json_t *(*describe)(inquiry *ask, sqlite3_stmt *row));
