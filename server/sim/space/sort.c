#include "server/sim/space/sort.h"

#include "common/memory.h"
#include "server/sim/space/sort_plan.h"
#include "server/sim/world.h"

#include <stdlib.h>
#include <string.h>

void sorter_create(sim_world *world) {
    size_t rows = world->animals.row_capacity + MOST_SORT_SHARES; // each share's lists end in a spare entry
    world->sorter = (sorter){.movers = memory_zeroed(rows, sizeof(mover)),
                             .block_counts = memory_zeroed(rows / ANIMAL_BLOCK + 1, sizeof(uint32_t)),
                             .leaving = memory_zeroed(rows, sizeof(uint32_t)),
                             .arriving = memory_zeroed(rows, sizeof(keyed)),
                             .spare_arriving = memory_zeroed(rows, sizeof(keyed)),
                             .cell_gains = memory_zeroed(world->animals.index.cell_count, sizeof(int32_t)),
                             .steps = memory_zeroed(rows, sizeof(copy_step))};
}

void sorter_destroy(sim_world *world) {
    sorter *self = &world->sorter;
    free(self->movers);
    free(self->block_counts);
    free(self->leaving);
    free(self->arriving);
    free(self->spare_arriving);
    free(self->cell_gains);
    free(self->steps);
}

void sort_find_movers(void *context, uint32_t block) {
    sim_world *world = context;
    row_range rows = block_rows(block, world->animals.count.rows);
    world->sorter.block_counts[block] =
        world->kernel->find_movers(&world->animals, rows, world->sorter.movers + rows.first);
}

static void release(sim_world *world, uint32_t handle) {
    animal_store *animals = &world->animals;
    if (animals->lives[handle].hunt != NONE) hunt_end(world, animals->lives[handle].hunt);
    animals->row_of[handle] = NONE;
    animals->free_handles[animals->count.free_handles++] = handle;
}

// Joins the blocks' lists, and frees the handles of the dead.
static void gather_movers(sim_world *world) {
    sorter *self = &world->sorter;
    const animal_store *animals = &world->animals;
    self->mover_count = world_join_lists(self->movers, sizeof(mover), self->block_counts, animals->count.rows);
    for (const mover *each = self->movers, *end = each + self->mover_count; each < end; each++)
        if (each->cell == animals->index.cell_count) release(world, animals->hot.handle[each->row]);
}

// Gives each thread about as many rows, which are the ones that it goes on to steer. Returns how many shares there are.
static uint32_t share_out(sim_world *world) {
    const animal_store *animals = &world->animals;
    uint32_t sorted = animals->count.sorted, first = 0;
    uint32_t count = min_u(min_u(thread_pool_size(world->pool), MOST_SORT_SHARES), sorted / ANIMAL_BLOCK + 1);
    for (uint32_t i = 1; i <= count; i++) {
        uint32_t end = i < count ? animals->hot.cell[sorted * i / count] : animals->index.cell_count;
        world->sorter.shares[i - 1] =
            (sort_share){.cells = {first, end}, .old_rows = {animals->index.start[first], animals->index.start[end]}};
        first = end;
    }
    return count;
}

typedef struct {
    const sim_world *world;
    uint32_t *to;
    const uint32_t *from;
} column_copy;

static void copy_share(void *context, uint32_t index) {
    const column_copy *column = context;
    const sort_share *share = &column->world->sorter.shares[index];
    // The last chunks are cut short, or they would run into the next share.
    uint32_t whole = share->step_count, end = share->new_rows.end;
    while (whole > 0 && share->steps[whole - 1].to + COPY_CHUNK > end) whole--;
    column->world->kernel->copy_chunks(column->to, column->from, share->steps, whole);
    for (const copy_step *step = share->steps + whole; step < share->steps + share->step_count; step++)
        memcpy(column->to + step->to, column->from + step->from, (end - step->to) * sizeof *column->to);
}

// Each column is copied into the memory that the one before has just left, which is still in the cache.
static void *copy_column(sim_world *world, void *from, uint32_t shares) {
    column_copy column = {world, world->animals.spare_column, from};
    thread_pool_run(world->pool, shares, copy_share, &column);
    world->animals.spare_column = from;
    return column.to;
}

// One thread writes all of it: threads that scatter into one array spend their time trading its cache lines.
static void note_rows(animal_store *animals) {
    enum { LOOKAHEAD = 128 };
    const uint32_t *handle = animals->hot.handle;
    uint32_t *row_of = animals->row_of;
    for (uint32_t row = 0, end = animals->count.sorted; row < end; row++) {
        __builtin_prefetch(&row_of[handle[min_u(row + LOOKAHEAD, end - 1)]], 1, 2);
        row_of[handle[row]] = row;
    }
}

static void finish_block(void *context, uint32_t block) {
    sim_world *world = context;
    animal_store *animals = &world->animals;
    if (block == 0) note_rows(animals);
    world->kernel->pack(animals, &world->packed, block_rows(block, animals->count.sorted));
}

void sort_finish(sim_world *world) {
    animal_store *animals = &world->animals;
    gather_movers(world);
    uint32_t shares = share_out(world);
    thread_pool_run(world->pool, shares, sort_plan_share, world);
    animals->count.rows = animals->count.sorted = world->sorter.shares[shares - 1].new_rows.end;
    animals->index.start[animals->index.cell_count] = animals->count.sorted;
    animals->slack = round_slack(&world->round);
#define X(type, name) animals->hot.name = copy_column(world, animals->hot.name, shares);
    ANIMAL_COLUMNS(X)
#undef X
    // A round packs only what is in sight, afresh for each tick.
    if (world->round.under_way)
        note_rows(animals);
    else
        world_for_blocks(world, animals->count.sorted, finish_block, world);
}

void animals_sort(sim_world *world) {
    world_for_blocks(world, world->animals.count.rows, sort_find_movers, world);
    sort_finish(world);
}
