// The database keeps an enum's values by name, so that their numbers are free to change.
#pragma once

#include "common/history/database.h"

#include <string.h>

// The position of `name` among `names`, or `count`.
static inline size_t index_of_name(const char *const *names, size_t count, const char *name) {
    size_t index = 0;
    while (index < count && strcmp(names[index], name) != 0) index++;
    return index;
}

// A name that this release does not know reads as the list's first.
static inline uint8_t row_choice(sqlite3_stmt *row, int column, const char *const *names, size_t count) {
    return (uint8_t)(index_of_name(names, count, row_text(row, column)) % count);
}
