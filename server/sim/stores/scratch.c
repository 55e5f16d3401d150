#include "server/sim/stores/scratch.h"

#include "common/memory.h"
#include "server/sim/stores/potential.h"

#include <stdlib.h>

static void bodies_create(body_scratch *self, uint32_t capacity) {
    self->pair_capacity = 2 * capacity;
    self->sweeper = sweep_create(capacity);
    self->solver = contact_solver_create(capacity, self->pair_capacity);
    self->shapes = memory_zeroed(capacity, sizeof *self->shapes);
    self->inverse_masses = memory_zeroed(capacity, sizeof *self->inverse_masses);
    self->owners = memory_zeroed(capacity, sizeof *self->owners);
    self->pairs = memory_zeroed(self->pair_capacity, sizeof *self->pairs);
}

static void bodies_destroy(body_scratch *self) {
    sweep_destroy(self->sweeper);
    contact_solver_destroy(self->solver);
    free(self->shapes);
    free(self->inverse_masses);
    free(self->owners);
    free(self->pairs);
}

void scratch_create(tick_scratch *self, uint32_t row_capacity, uint32_t body_capacity) {
    size_t rows = ((size_t)row_capacity / 64 + 2) * 64, blocks = rows / ANIMAL_BLOCK + 1;
    uint8_t *next = memory_zeroed_huge(sizeof(packed_animals) / sizeof next, rows);
#define X(name)               \
    self->packed.name = next; \
    next += rows;
    PACKED_COLUMNS(X)
#undef X
    self->sampled_cells = memory_zeroed(rows / POTENTIAL_SLICES, sizeof *self->sampled_cells);
    self->has_reacted = memory_zeroed(blocks, sizeof *self->has_reacted);
    self->moves = memory_zeroed(rows, 1);
    self->turn_totals = memory_zeroed(blocks, sizeof *self->turn_totals);
    self->turn_lists = memory_zeroed(blocks, sizeof *self->turn_lists);
    self->claims = (meal_claims){memory_zeroed(rows, sizeof(meal_claim)), memory_zeroed(blocks, sizeof(uint32_t))};
    bodies_create(&self->bodies, body_capacity);
}

void scratch_destroy(tick_scratch *self) {
    free(self->packed.x);
    free(self->sampled_cells);
    free(self->has_reacted);
    free(self->moves);
    free(self->turn_totals);
    free(self->turn_lists);
    free(self->claims.claims);
    free(self->claims.counts);
    bodies_destroy(&self->bodies);
}
