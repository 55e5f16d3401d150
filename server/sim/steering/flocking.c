#include "server/sim/steering/flocking.h"

#include "common/memory.h"
#include "server/sim/contacts/keep_clear.h"
#include "server/sim/steering/surroundings.h"
#include "server/sim/world.h"

#include <stdlib.h>
#include <string.h>

void flocking_create(sim_world *world) {
    size_t rows = ((size_t)world->animals.row_capacity / 64 + 2) * 64;
    uint8_t *next = memory_zeroed_huge(sizeof(packed_animals) / sizeof next, rows);
#define X(name)                \
    world->packed.name = next; \
    next += rows;
    PACKED_COLUMNS(X)
#undef X
    world->alerts = memory_zeroed(world->animals.index.cell_count + sizeof(uint64_t), 1);
    world->claims = (meal_claims){memory_zeroed(rows, sizeof(meal_claim)),
                                  memory_zeroed(rows / ANIMAL_BLOCK + 1, sizeof(uint32_t))};
}

void flocking_destroy(sim_world *world) {
    free(world->packed.x);
    free(world->alerts);
    free(world->claims.claims);
    free(world->claims.counts);
}

steering_rules flocking_rules(const sim_world *world) {
    steering_rules rules = {
        .regard = world->relations.regard,
        .alignment_squared = (uint8_t)(square_f(SETTING(world, alignment_radius)) / SQUARED_STEP),
        .cohesion_squared = (uint8_t)(square_f(SETTING(world, cohesion_radius)) / SQUARED_STEP),
        .salt = (uint32_t)world->tick,
        .separation = SETTING(world, separation),
        .alignment = SETTING(world, alignment),
        .cohesion = SETTING(world, cohesion),
        .drafting = SETTING(world, drafting),
        .edges = SETTING(world, edges),
        .force_cap = SETTING(world, force_cap),
        .smoothing = SETTING(world, smoothing),
        .size = world->size,
    };
    // The push grows as radius / distance - 1. The kernel multiplies by the offset, so the table divides by its length.
    for (int32_t first = 0, end = 0; closeness_step(first) < CLOSENESS_STEPS - 1; first = end) {
        while (closeness_step(end) == closeness_step(first)) end++;
        float distance = sqrtf((float)(first + end) * SQUARED_STEP / 2);
        float push = clamp_f(SETTING(world, separation_radius) / distance - 1, 0, 5);
        rules.closeness[closeness_step(first)] = (uint8_t)min_f(255, 256 * push / distance + 0.5f);
    }
    return rules;
}

typedef struct {
    sim_world *world;
    steering_rules rules;
} flocking_pass;

// For one tick, or for a round.
static void move_rows(const flocking_pass *pass, row_range rows, uint32_t ticks) {
    sim_world *world = pass->world;
    animal_store *animals = &world->animals;
    surroundings_fetch(world, rows, ticks > 1);
    reactions_run(world, rows, ticks);

    float from_x[ANIMAL_BLOCK], from_y[ANIMAL_BLOCK];
    memcpy(from_x, animals->hot.x + rows.first, (rows.end - rows.first) * sizeof(float));
    memcpy(from_y, animals->hot.y + rows.first, (rows.end - rows.first) * sizeof(float));
    if (ticks == 1) {
        neighbour_sums sums;
        world->kernel->sum_neighbours(animals, &world->packed, &pass->rules, rows, &sums);
        world->kernel->swim(animals, &pass->rules, rows, &sums);
    } else {
        world->kernel->stride(animals, &pass->rules, rows);
    }
    keep_clear(world, (moved_rows){rows, from_x, from_y, (float)ticks});
}

static marked_walk planned_rows(const sim_world *world, uint32_t block, uint8_t bits) {
    return animals_marked(&world->animals, block_rows(block, world->animals.count.sorted), world->round.cells, bits);
}

// Blocks see each other only through the packed copy, so they may move in any order.
static void move_block(void *context, uint32_t block) {
    const flocking_pass *pass = context;
    sim_world *world = pass->world;
    world->claims.counts[block] = 0;
    if (!world->round.under_way) {
        move_rows(pass, block_rows(block, world->animals.count.sorted), 1);
        return;
    }
    for (marked_walk walk = planned_rows(world, block, CELL_WATCHED); animals_next_marked(&walk);)
        move_rows(pass, walk.rows, 1);
    uint8_t striding = round_striding_now(&world->round);
    if (!striding) return;
    for (marked_walk walk = planned_rows(world, block, striding); animals_next_marked(&walk);)
        move_rows(pass, walk.rows, ROUND_TICKS);
}

static void pack_in_sight(void *context, uint32_t block) {
    sim_world *world = context;
    for (marked_walk walk = planned_rows(world, block, CELL_IN_SIGHT); animals_next_marked(&walk);)
        world->kernel->pack(&world->animals, &world->packed, walk.rows);
}

void flocking_step(sim_world *world) {
    guests_step(world);
    detail_step(world);
    if (world->round.under_way) world_for_blocks(world, world->animals.count.sorted, pack_in_sight, world);
    flocking_pass pass = {world, flocking_rules(world)};
    world_for_blocks(world, world->animals.count.sorted, move_block, &pass);
    meals_settle(world);
    bodies_step(world);
}
