// Columns aligned by display width. On a terminal, the last one wraps.
#pragma once

#include "client/terminal/text/output.h"
#include "common/buffer.h"

typedef struct {
    const char *title; // NULL in the first column for a table with no heading
    bool right_aligned;
} table_column;

typedef struct {
    const table_column *columns;
    size_t column_count;
    buffer cells;
} table;

table table_of(const table_column *columns, size_t column_count);
// Fills the next cell, row by row.
void table_add(table *self, style look, const char *format, ...) __attribute__((format(printf, 3, 4)));
// Prints it and frees it.
void table_finish(table *self);
