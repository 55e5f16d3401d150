#include "server/stream/tile_table.h"

#include "common/memory.h"

#include <stdlib.h>

void *tile_table_add(tile_table *self, tile_key key, size_t size) {
    tile_entry ***row = &self->rows[key / TILE_TABLE_COLUMNS], *entry = memory_zeroed(1, size);
    if (!*row) *row = memory_zeroed(TILE_TABLE_COLUMNS, sizeof(tile_entry *));
    *entry = (tile_entry){.key = key, .next = self->first};
    self->count++;
    return (*row)[key % TILE_TABLE_COLUMNS] = self->first = entry;
}

void tile_table_forget(tile_table *self, uint64_t asked_before, tile_release *release) {
    for (tile_entry **link = &self->first; *link;) {
        tile_entry *entry = *link;
        if (entry->asked >= asked_before) {
            link = &entry->next;
            continue;
        }
        *link = entry->next;
        self->rows[entry->key / TILE_TABLE_COLUMNS][entry->key % TILE_TABLE_COLUMNS] = NULL;
        self->count--;
        if (release) release(entry);
        free(entry);
    }
}

void tile_table_clear(tile_table *self, tile_release *release) {
    tile_table_forget(self, UINT64_MAX, release);
    for (size_t i = 0; i < COUNT_OF(self->rows); i++) {
        if (!self->rows[i]) continue;
        free(self->rows[i]);
        self->rows[i] = NULL;
    }
}
