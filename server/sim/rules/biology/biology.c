#include "server/sim/rules/biology/biology.h"

#include "common/memory.h"
#include "server/sim/kernels/kernel.h"
#include "server/sim/rules/biology/mating.h"
#include "server/sim/rules/biology/meals.h"
#include "server/sim/rules/life/lifecycle.h"
#include "server/sim/rules/life/vitals.h"
#include "server/sim/world.h"

#include <string.h>

static const float turn_seconds = (float)BIOLOGY_PERIOD / SIM_TICKS_PER_SECOND;
// Points a second.
static const float cruising_drain = 0.45f, satiety_drain = 0.42f, drain_per_degree = 0.07f;
static const float drafting_saving = 0.15f;

static sim_expense expense_of(const sim_world *world, uint32_t row) {
    switch (world->animals.hot.status[row].mood) {
    case SIM_MOOD_AFRAID: return SIM_EXPENSE_FLIGHT;
    case SIM_MOOD_FEEDING:
    case SIM_MOOD_CHASE:
    case SIM_MOOD_FRENZY: return SIM_EXPENSE_FORAGING;
    default: return meals_feeds_in_bloom(world, row) ? SIM_EXPENSE_FORAGING : SIM_EXPENSE_SWIMMING;
    }
}

static void metabolise(const sim_world *world, uint32_t row, life *self, uint32_t spent[SIM_EXPENSE_COUNT]) {
    const animal_store *animals = &world->animals;
    vec2 velocity = animal_velocity(animals, row);
    float seconds = turn_seconds * SETTING(world, metabolism);
    // The pace setting changes the show, not the cost of living.
    float cruise = life_trait(self, SIM_TRAIT_SPEED) * SETTING(world, pace);
    float effort = min_f(4, vec2_dot(velocity, velocity) / (cruise * cruise));
    if (animals->drafting[row]) effort *= 1 - drafting_saving;
    spent[expense_of(world, row)] +=
        life_drain(self, seconds * cruising_drain * effort / life_trait(self, SIM_TRAIT_EFFICIENCY));

    float celsius = water_cell_at(&world->water, animal_position(animals, row))->celsius;
    float discomfort = fabsf(celsius - life_trait(self, SIM_TRAIT_TEMPERATURE)) - life_trait(self, SIM_TRAIT_TOLERANCE);
    spent[SIM_EXPENSE_TEMPERATURE] += life_drain(self, seconds * drain_per_degree * clamp_f(discomfort, 0, 12));
    self->satiety = max_f(0, self->satiety - seconds * satiety_drain * life_trait(self, SIM_TRAIT_APPETITE));
}

// SIM_DEATH_COUNT for one that lives on.
static sim_death fate_of(const sim_world *world, uint32_t slot, const life *self, random_stream *random) {
    if (self->energy <= 0) return SIM_DEATH_STARVATION;
    float lifespan = life_trait(self, SIM_TRAIT_LIFESPAN) * SETTING(world, longevity);
    float frailty = (self->age - 0.8f * lifespan) / (0.04f * lifespan * lifespan), luck = random_unit(random);
    if (luck < frailty * turn_seconds) return SIM_DEATH_OLD_AGE;
    float infection = world->lineages[slot].parasites / life_trait(self, SIM_TRAIT_IMMUNITY);
    return 1 - luck <= infection * turn_seconds ? SIM_DEATH_DISEASE : SIM_DEATH_COUNT;
}

static void take_turn(const sim_world *world, uint32_t row, block_turns *block) {
    life *self = animal_life(&world->animals, row);
    uint32_t slot = world->animals.hot.status[row].slot;
    random_stream random = world_random(world, self->id, RANDOM_BIOLOGY);
    self->age += turn_seconds;
    self->timer -= turn_seconds;
    self->suitor = 0;
    life_grow(self);
    metabolise(world, row, self, block->energy_spent);
    block->mouthful_count += meals_strain(world, row, turn_seconds, &block->mouthfuls[block->mouthful_count]);
    sim_death fate = fate_of(world, slot, self, &random);
    if (fate != SIM_DEATH_COUNT || mating_has_business(world, slot, self))
        block->turns[block->count++] = (unsettled_turn){row, fate};
}

void biology_find_turns(const sim_world *world, uint32_t block, due_rows *due) {
    const animal_store *animals = &world->animals;
    due->count = world->kernel->find_turns(animals->hot.handle, block_rows(block, animals->count.rows),
                                           (uint32_t)world->tick, round_ticks(&world->round), due->rows);
    for (uint32_t i = 0; i < due->count; i++) {
        __builtin_prefetch(animal_life(animals, due->rows[i]));
        animal_fetch_early(animals, due->rows[i]);
    }
}

void biology_take_turns(const sim_world *world, uint32_t block, const due_rows *due) {
    block_turns *turns = &world->scratch.turns[block];
    memset(turns, 0, offsetof(block_turns, turns));
    for (uint32_t i = 0; i < due->count; i++)
        if (animal_is_alive(&world->animals, due->rows[i])) take_turn(world, due->rows[i], turns);
}

static void settle(sim_world *world, const block_turns *block) {
    for (uint32_t expense = 0; expense < SIM_EXPENSE_COUNT; expense++)
        world->totals.energy_spent[expense] += block->energy_spent[expense];
    for (const mouthful *taken = block->mouthfuls; taken < block->mouthfuls + block->mouthful_count; taken++)
        blooms_take(&world->blooms, taken->cell, taken->meals);
    for (const unsettled_turn *turn = block->turns; turn < block->turns + block->count; turn++) {
        if (turn->fate != SIM_DEATH_COUNT)
            animal_kill(world, turn->row, turn->fate);
        else
            mating_take_turn(world, turn->row);
    }
}

void biology_settle_turns(sim_world *world) {
    for (uint32_t block = 0; block < block_count(world->animals.count.rows); block++)
        settle(world, &world->scratch.turns[block]);
}
