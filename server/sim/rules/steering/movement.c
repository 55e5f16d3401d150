#include "server/sim/rules/steering/movement.h"

#include "common/memory.h"
#include "server/sim/kernels/kernel.h"
#include "server/sim/rules/contacts/keep_clear.h"
#include "server/sim/rules/steering/moving_rows.h"
#include "server/sim/world.h"

#include <string.h>

static const float most_push = 5; // times the push at half the separation radius

steering_rules flocking_rules(const sim_world *world) {
    steering_rules rules = {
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
        float push = clamp_f(SETTING(world, separation_radius) / distance - 1, 0, most_push);
        rules.closeness[closeness_step(first)] = (uint8_t)min_f(255, 256 * push / distance + 0.5f);
    }
    return rules;
}

typedef struct {
    sim_world *world;
    steering_rules rules;
    neighbourhood sea;
} movement_pass;

static void move_rows(void *context, row_range rows, uint32_t ticks) {
    const movement_pass *pass = context;
    sim_world *world = pass->world;
    animal_store *animals = &world->animals;
    float from_x[ANIMAL_BLOCK], from_y[ANIMAL_BLOCK];
    assert(rows.first < rows.end && rows.first / ANIMAL_BLOCK == (rows.end - 1) / ANIMAL_BLOCK);
    memcpy(from_x, animals->hot.x + rows.first, (rows.end - rows.first) * sizeof(float));
    memcpy(from_y, animals->hot.y + rows.first, (rows.end - rows.first) * sizeof(float));
    if (ticks == 1) {
        neighbour_sums sums;
        world->kernel->sum_neighbours(animals, &pass->sea, &pass->rules, rows, &sums);
        world->kernel->swim(animals, &pass->rules, rows, &sums);
    } else {
        world->kernel->stride(animals, &pass->rules, rows);
    }
    keep_clear(world, (moved_rows){rows, from_x, from_y, (float)ticks});
}

// Blocks see each other only through the packed copy, so they may move in any order.
static void move_block(void *context, uint32_t block) {
    const movement_pass *pass = context;
    for_moving_rows(pass->world, block, move_rows, context);
}

static void pack_in_sight(void *context, uint32_t block) {
    sim_world *world = context;
    for (marked_walk walk = planned_rows(world, block, CELL_IN_SIGHT); animals_next_marked(&walk);)
        world->kernel->pack(&world->animals, &world->scratch.packed, walk.rows);
}

void animals_move(sim_world *world) {
    if (world->round.under_way) world_for_blocks(world, world->animals.count.sorted, pack_in_sight, world);
    movement_pass pass = {world, flocking_rules(world),
                          neighbourhood_of(&world->animals, &world->scratch.packed, &world->relations)};
    world_for_blocks(world, world->animals.count.sorted, move_block, &pass);
}
