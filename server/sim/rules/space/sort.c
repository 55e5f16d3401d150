#include "server/sim/rules/space/sort.h"

#include "common/memory.h"
#include "server/sim/kernels/kernel.h"
#include "server/sim/rules/space/sort_plan.h"
#include "server/sim/world.h"

#include <string.h>

void sort_find_movers(sim_world *world, uint32_t block) {
    row_range rows = block_rows(block, world->animals.count.rows);
    world->sorter.block_counts[block] =
        world->kernel->find_movers(&world->animals, rows, world->sorter.movers + rows.first);
}

void sort_gather_movers(sim_world *world) {
    sorter *self = &world->sorter;
    self->mover_count = world_join_lists(self->movers, sizeof(mover), self->block_counts, world->animals.count.rows);
}

void sort_release_the_dead(sim_world *world) {
    animal_store *animals = &world->animals;
    for (const mover *each = world->sorter.movers, *end = each + world->sorter.mover_count; each < end; each++) {
        if (each->cell != animals->index.cell_count) continue;
        assert(!animal_is_alive(animals, each->row));
        const life *ended = &animals->lives[each->handle];
        if (life_hunts(ended)) hunt_end(&world->hunts, animals->lives, ended->hunt);
        animals_free_handle(animals, each->handle);
    }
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

// A crowded cell that has rows in a block has one at either end of it, or at one of the steps between.
static void note_crowded_rows(animal_store *animals, row_range rows) {
    bool crowded = animals_cell_is_crowded(animals, animals->hot.cell[rows.end - 1]);
    for (uint32_t row = rows.first; row < rows.end; row += CROWDED_CELL)
        crowded |= animals_cell_is_crowded(animals, animals->hot.cell[row]);
    for (uint32_t row = rows.first; crowded && row < rows.end; row++)
        animals->noted_row[animals->hot.handle[row]] = row;
}

static void finish_block(void *context, uint32_t block) {
    sim_world *world = context;
    animal_store *animals = &world->animals;
    row_range rows = block_rows(block, animals->count.sorted);
    // A round packs only what is in sight, afresh for each tick.
    if (!world->round.under_way) world->kernel->pack(animals, &world->scratch.packed, rows);
    note_crowded_rows(animals, rows);
}

void sort_rows(sim_world *world) {
    animal_store *animals = &world->animals;
    uint32_t shares = share_out(world);
    thread_pool_run(world->pool, shares, sort_plan_share, world);
    animals->count.rows = animals->count.sorted = world->sorter.shares[shares - 1].new_rows.end;
    animals->index.start[animals->index.cell_count] = animals->count.sorted;
    assert(animals->count.rows + animals->count.free_handles == animals->count.handles);
    animals->slack = round_slack(&world->round);
#define X(type, name) animals->hot.name = copy_column(world, animals->hot.name, shares);
    ANIMAL_COLUMNS(X)
#undef X
    world_for_blocks(world, animals->count.sorted, finish_block, world);
}

static void find_movers_job(void *context, uint32_t block) { sort_find_movers(context, block); }

void animals_sort(sim_world *world) {
    world_for_blocks(world, world->animals.count.rows, find_movers_job, world);
    sort_gather_movers(world);
    sort_release_the_dead(world);
    sort_rows(world);
}
