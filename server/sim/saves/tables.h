// The one list of a world's saved state. Hashing, snapshots and restoring all walk it.
#pragma once

#include "server/sim/api/snapshot.h"
#include "server/sim/saves/header.h"

typedef struct {
    const char *name; // "" for a table of one unnamed value
    size_t offset, size;
    sim_column_type type;
} table_field;

// Rows of one struct. A field's column is named "table.field".
typedef struct {
    const char *name;
    const table_field *fields;
    size_t field_count;
    void *rows;
    size_t row_size, stride;
    uint32_t capacity;
    uint32_t *count; // how many rows are in use; NULL if always all
    bool is_grid;    // laid out by a cell size, and not needed: another build may start it afresh
    bool is_rare;    // empty in most worlds, and then left out of the hash
} table;

enum { MOST_TABLES = 128, COLUMN_NAME_SIZE = 64 };

// The tables point into the world. Returns how many there are.
size_t tables_of(const sim_world *readable, table tables[MOST_TABLES]);

// The same for a header.
size_t header_tables(save_header *header, table *tables);

static inline uint32_t table_row_count(const table *self) { return self->count ? *self->count : self->capacity; }

// `name` is where the column's name is written.
sim_column table_column(const table *self, size_t field, char name[COLUMN_NAME_SIZE]);
