#include "server/sim/stores/hunts.h"

#include "common/memory.h"

#include <stdlib.h>

void hunts_create(hunt_store *self, uint32_t capacity, uint32_t row_capacity) {
    self->capacity = capacity;
    self->items = memory_zeroed(capacity, sizeof *self->items);
    self->rows = memory_zeroed(row_capacity + ANIMAL_BLOCK, sizeof *self->rows);
    self->block_counts = memory_zeroed(block_count(row_capacity), sizeof *self->block_counts);
    self->deciding = memory_zeroed(row_capacity, sizeof *self->deciding);
    self->deciding_counts = memory_zeroed(block_count(row_capacity), sizeof *self->deciding_counts);
    self->drafts = memory_zeroed(capacity, sizeof *self->drafts);
    self->before_drafts = memory_zeroed(capacity, sizeof *self->before_drafts);
}

void hunts_destroy(hunt_store *self) {
    free(self->items);
    free(self->deciding);
    free(self->deciding_counts);
    free(self->drafts);
    free(self->before_drafts);
    free(self->rows);
    free(self->block_counts);
}

uint32_t hunt_begin(hunt_store *self, uint32_t handle, vec2 home) {
    assert(self->count < self->capacity);
    self->items[self->count] = (hunt){.handle = handle, .quarry = NONE, .home = home, .haste = 1};
    return self->count++;
}

void hunt_end(hunt_store *self, life *lives, uint32_t index) {
    assert(index < self->count && lives[self->items[index].handle].hunt == index);
    self->items[index] = self->items[--self->count];
    lives[self->items[index].handle].hunt = index;
}
