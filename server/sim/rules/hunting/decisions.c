#include "server/sim/rules/hunting/decisions.h"

#include "server/sim/kernels/kernel.h"
#include "server/sim/rules/hunting/hunters.h"
#include "server/sim/world.h"

enum { DRAFTS_IN_JOB = 32, LOOKAHEAD = 12 };

static void list_block(void *context, uint32_t block) {
    sim_world *world = context;
    hunt_store *hunts = &world->hunts;
    const animal_status *status = world->animals.hot.status;
    row_range rows = block_rows(block, world->animals.count.sorted);
    uint32_t *found = hunts->rows + rows.first, *due = hunts->deciding + rows.first, due_count = 0;
    uint32_t count = world->kernel->find_hunters(status, rows, found);
    for (uint32_t i = 0; i < count; i++) {
        due[due_count] = found[i];
        due_count += (status[found[i]].wait & WAIT_TICKS) < round_ticks(&world->round);
    }
    hunts->block_counts[block] = count;
    hunts->deciding_counts[block] = due_count;
}

// The way from a row to its quarry has six steps, each in another part of memory. Each is taken for all before the
// next.
PREFETCHER fetch_early(const sim_world *world, const uint32_t *rows, uint32_t count) {
    const animal_store *animals = &world->animals;
    uint32_t quarries[DRAFTS_IN_JOB], chased = 0;
    for (uint32_t i = 0; i < count; i++) {
        __builtin_prefetch(animal_life(animals, rows[i]));
        animal_fetch_early(animals, rows[i]);
    }
    for (uint32_t i = 0; i < count; i++)
        memory_fetch_early(&world->hunts.items[animal_life(animals, rows[i])->hunt], sizeof(hunt));
    for (uint32_t i = 0; i < count; i++) {
        quarries[chased] = world->hunts.items[animal_life(animals, rows[i])->hunt].quarry;
        chased += quarries[chased] < animals->count.handles;
    }
    for (uint32_t i = 0; i < chased; i++) {
        __builtin_prefetch(&animals->lives[quarries[i]]);
        uint32_t cell = min_u(animals->cell_of[quarries[i]], animals->index.cell_count);
        uint32_t first = animals->index.start[cell];
        __builtin_prefetch(&animals->hot.handle[first]);
        animal_fetch_early(animals, first);
    }
}

static void draft_some(void *context, uint32_t job) {
    sim_world *world = context;
    hunt_store *hunts = &world->hunts;
    row_range places = job_range(job, DRAFTS_IN_JOB, hunts->deciding_count);
    fetch_early(world, hunts->deciding + places.first, places.end - places.first);
    for (uint32_t i = places.first; i < places.end; i++)
        hunter_draft(world, hunts->deciding[i], &hunts->drafts[i], &hunts->before_drafts[i]);
}

static void take_turns(sim_world *world) {
    const hunt_store *hunts = &world->hunts;
    for (uint32_t i = 0; i < hunts->deciding_count; i++) {
        uint32_t coming = min_u(i + LOOKAHEAD, hunts->deciding_count - 1);
        __builtin_prefetch(&world->animals.hot.status[hunts->deciding[coming]]);
        __builtin_prefetch(&world->animals.hot.status[hunts->drafts[coming].relied_on]);
        hunter_take_turn(world, hunts->deciding[i], &hunts->drafts[i], &hunts->before_drafts[i]);
    }
}

static void list_hunters(sim_world *world) {
    hunt_store *hunts = &world->hunts;
    uint32_t rows = world->animals.count.sorted;
    world_for_blocks(world, rows, list_block, world);
    hunts->row_count = world_join_lists(hunts->rows, sizeof *hunts->rows, hunts->block_counts, rows);
    hunts->deciding_count = world_join_lists(hunts->deciding, sizeof *hunts->deciding, hunts->deciding_counts, rows);
}

void hunters_decide(sim_world *world) {
    list_hunters(world);
    uint32_t living = world->animals.count.hunters;
    thread_pool_run(world->pool, job_count(world->hunts.deciding_count, DRAFTS_IN_JOB), draft_some, world);
    take_turns(world);
    if (world->animals.count.hunters != living) list_hunters(world);
}
