// The columns of a saved world, while upgrades change them. The saved data is borrowed and never written.
#pragma once

#include "common/buffer.h"
#include "server/sim/api/snapshot.h"

typedef struct {
    sim_column *items;
    size_t count;
    buffer added; // pointers to the data of the added columns
} column_set;

column_set columns_open(const sim_column *columns, size_t count);
void columns_close(column_set *self);

// NULL if there is none. The pointer lasts until a column is added.
const sim_column *columns_find(const column_set *self, const char *name);
// Copies a column's only value, if it has one of that type.
bool columns_read_value(const column_set *self, const char *name, sim_column_type type, void *value);

// Names must outlive the set.
void columns_rename(column_set *self, const char *from, const char *to);
// Drops a column that nothing needs any more.
void columns_remove(column_set *self, const char *name);
// Adds a column with one zeroed value for each row of `beside`, and returns the values for the caller to fill in.
void *columns_add(column_set *self, const char *name, sim_column_type type, const sim_column *beside);
