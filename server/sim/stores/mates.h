// Who is calling for a mate, and who is about to give birth.
#pragma once

#include "server/sim/geometry/grid.h"

typedef struct {
    // For each large cell and species slot, the handle of a willing adult, or a stale one. It lets the sparse find
    // each other from far beyond their sight.
    grid layout;
    uint32_t *callers, caller_count;
    uint32_t *due, due_count; // handles of those that give birth in this tick
} mating_store;

void mating_create(mating_store *self, vec2 size, uint32_t row_capacity);
void mating_destroy(mating_store *self);
