#include "server/sim/space/sort.h"

#include "server/sim/world.h"

#include <string.h>

enum { CHUNK = 8 }; // rows copied at once

static void find_cells(void *context, uint32_t block) {
    sim_world *world = context;
    row_range rows = block_rows(block, world->animals.count.rows);
    world->kernel->find_cells(&world->animals, rows);
}

static inline void copy_rows(animal_columns to, uint32_t to_row, animal_columns from, uint32_t from_row, size_t rows) {
#define X(type, name) memcpy(to.name + to_row, from.name + from_row, rows * sizeof(type));
    ANIMAL_COLUMNS(X)
#undef X
}

// Few animals change cell in a tick, so the new order is mostly long runs of the old. Each step copies a whole chunk,
// keeps as much of it as continues the run, and lets the next step overwrite the rest.
static void gather_block(void *context, uint32_t block) {
    sim_world *world = context;
    animal_store *animals = &world->animals;
    row_range rows = block_rows(block, animals->count.sorted);
    const uint32_t *order = animals->order;
    animal_columns from = animals->hot, to = animals->spare;
    from.cell = animals->new_cells;
    uint32_t row = rows.first;
    while (row + CHUNK <= rows.end) {
        copy_rows(to, row, from, order[row], CHUNK);
        uint32_t breaks = 1u << CHUNK;
        for (uint32_t i = 1; i < CHUNK; i++) breaks |= (uint32_t)(order[row + i] != order[row] + i) << i;
        row += (uint32_t)__builtin_ctz(breaks);
    }
    for (; row < rows.end; row++) copy_rows(to, row, from, order[row], 1);
    for (row = rows.first; row < rows.end; row++) animals->row_of[to.handle[row]] = row;
    world->kernel->pack(&to, &world->packed, rows);
}

static void release_the_dropped(sim_world *world) {
    animal_store *animals = &world->animals;
    for (uint32_t i = animals->count.sorted; i < animals->count.rows; i++) {
        uint32_t handle = animals->hot.handle[animals->order[i]];
        if (animals->lives[handle].hunt != NONE) hunt_end(world, animals->lives[handle].hunt);
        animals->row_of[handle] = NONE;
        animals->free_handles[animals->count.free_handles++] = handle;
    }
}

void animals_sort(sim_world *world) {
    animal_store *animals = &world->animals;
    world_for_blocks(world, animals->count.rows, find_cells, world);
    animals->count.sorted = grid_sort(&animals->index, animals->new_cells, animals->count.rows, animals->order);
    release_the_dropped(world);
    world_for_blocks(world, animals->count.sorted, gather_block, world);
    animals->count.rows = animals->count.sorted;
    animal_columns sorted = animals->spare;
    animals->spare = animals->hot;
    animals->hot = sorted;
}
