#include "server/sim/rules/steering/movement.h"

#include "common/memory.h"
#include "server/sim/kernels/kernel.h"
#include "server/sim/rules/contacts/keep_clear.h"
#include "server/sim/rules/steering/device_move.h"
#include "server/sim/rules/steering/moving_rows.h"
#include "server/sim/rules/steering/reaction.h"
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
    bool some_have_reacted;
    device_results moved; // where a device has moved them already
    bool differs;         // from those, in a comparison
} movement_pass;

static movement_pass pass_over(sim_world *world, sim_device *device) {
    movement_pass pass = {.world = world,
                          .rules = flocking_rules(world),
                          .sea = neighbourhood_of(&world->animals, &world->scratch.packed, &world->relations)};
    if (device) pass.moved = device_move(world, device, &pass.rules);
    return pass;
}

static void go_straight(const movement_pass *pass, row_range rows, uint32_t ticks) {
    const kernel *passes = pass->world->kernel;
    animal_store *animals = &pass->world->animals;
    if (ticks == 1) {
        neighbour_sums sums;
        passes->sum_neighbours(animals, &pass->sea, &pass->rules, rows, &sums);
        passes->swim(animals, &pass->rules, rows, &sums);
    } else {
        passes->stride(animals, &pass->rules, rows);
    }
}

static void move_rows(void *context, row_range rows, uint32_t ticks) {
    const movement_pass *pass = context;
    animal_store *animals = &pass->world->animals;
    float from_x[ANIMAL_BLOCK], from_y[ANIMAL_BLOCK];
    assert(rows.first < rows.end && rows.first / ANIMAL_BLOCK == (rows.end - 1) / ANIMAL_BLOCK);
    memcpy(from_x, animals->hot.x + rows.first, (rows.end - rows.first) * sizeof(float));
    memcpy(from_y, animals->hot.y + rows.first, (rows.end - rows.first) * sizeof(float));
    if (pass->moved.columns)
        device_results_copy(pass->moved, animals, rows);
    else
        go_straight(pass, rows, ticks);
    keep_clear(pass->world, (moved_rows){rows, from_x, from_y, (float)ticks});
}

static bool is_in_sight(const sim_world *world, uint32_t block) {
    marked_walk walk = planned_rows(world, block, CELL_IN_SIGHT);
    return animals_next_marked(&walk);
}

// A device takes all rows at once. In a round, what is in sight is packed after it has reacted and before anyone moves.
static void react_early(void *context, uint32_t block) {
    sim_world *world = context;
    world->scratch.has_reacted[block] = world->device || is_in_sight(world, block);
    if (!world->scratch.has_reacted[block]) return;
    animals_react(world, block);
    if (!world->round.under_way) return;
    for (marked_walk walk = planned_rows(world, block, CELL_IN_SIGHT); animals_next_marked(&walk);)
        world->kernel->pack(&world->animals, &world->scratch.packed, walk.rows);
}

// Blocks see each other only through the packed copy, so they may go in any order, and each may move as soon as it has
// reacted, while its rows are in the cache.
static void react_and_move(void *context, uint32_t block) {
    const movement_pass *pass = context;
    sim_world *world = pass->world;
    if (!pass->some_have_reacted || !world->scratch.has_reacted[block]) {
        // Nothing that is out of sight is watched.
        if (world->round.under_way && !round_striding_now(&world->round)) return;
        animals_react(world, block);
    }
    for_moving_rows(world, block, move_rows, context);
}

void animals_react_and_move(sim_world *world) {
    uint32_t rows = world->animals.count.sorted;
    if (rows == 0) return;
    memset(world->scratch.claims.counts, 0, block_count(rows) * sizeof *world->scratch.claims.counts);
    bool early = world->device || world->round.under_way;
    if (early) world_for_blocks(world, rows, react_early, world);
    movement_pass pass = pass_over(world, world->device);
    pass.some_have_reacted = early;
    if (!pass.moved.columns) world->device = NULL;
    world_for_blocks(world, rows, react_and_move, &pass);
}

static void compare_rows(void *context, row_range rows, uint32_t ticks) {
    movement_pass *pass = context;
    go_straight(pass, rows, ticks);
    pass->differs |= !device_results_equal(pass->moved, &pass->world->animals, rows);
}

sim_device_verdict movement_compare_device(sim_world *world, sim_device *device) {
    uint32_t rows = world->animals.count.sorted;
    world->kernel->pack(&world->animals, &world->scratch.packed, (row_range){0, rows});
    movement_pass pass = pass_over(world, device);
    if (!pass.moved.columns) return SIM_DEVICE_FAILED;
    for (uint32_t block = 0; block < block_count(rows); block++) for_moving_rows(world, block, compare_rows, &pass);
    return pass.differs ? SIM_DEVICE_INEXACT : SIM_DEVICE_EXACT;
}
