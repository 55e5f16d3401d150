// Tiles by key, each kept until nobody has asked for it for a while.
#pragma once

#include "protocol/frame/tile.h"

#include <stddef.h>

// The first member of whatever is kept for a tile.
typedef struct tile_entry {
    tile_key key;
    uint64_t asked; // the update in which it was last asked for
    struct tile_entry *next;
} tile_entry;

enum { TILE_TABLE_COLUMNS = 256 };

// A zeroed one is empty and ready for use.
typedef struct {
    tile_entry **rows[TILE_KEY_LIMIT / TILE_TABLE_COLUMNS]; // each made when first needed
    tile_entry *first;
    uint32_t count;
} tile_table;

// NULL if it is absent.
static inline void *tile_table_find(const tile_table *self, tile_key key) {
    tile_entry *const *row = self->rows[key / TILE_TABLE_COLUMNS];
    return row ? row[key % TILE_TABLE_COLUMNS] : NULL;
}

// Returns `size` bytes, zeroed but for the entry at their start.
void *tile_table_add(tile_table *self, tile_key key, size_t size);

// Frees what a tile points to. It may be NULL.
typedef void tile_release(void *tile);
void tile_table_forget(tile_table *self, uint64_t asked_before, tile_release *release);
void tile_table_clear(tile_table *self, tile_release *release);
