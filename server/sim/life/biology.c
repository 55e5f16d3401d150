#include "server/sim/life/biology.h"

#include "common/memory.h"
#include "server/sim/world.h"

#include <string.h>

static const float turn_seconds = (float)BIOLOGY_PERIOD / SIM_TICKS_PER_SECOND;
static const float youth_seconds = 45, newborn_length = 0.45f;
// Points a second.
static const float cruising_drain = 0.45f, satiety_drain = 0.42f, drain_per_degree = 0.07f;
static const float drafting_saving = 0.15f;

float life_seconds(const life *self, float small_fish_seconds) {
    return small_fish_seconds * life_trait(self, SIM_TRAIT_LIFESPAN) * (1.0f / 380);
}

static void grow(life *self) {
    float grown = min_f(1, self->age / life_seconds(self, youth_seconds));
    self->length = (uint8_t)(life_trait(self, SIM_TRAIT_SIZE) * mix_f(newborn_length, 1, grown) + 0.5f);
}

void life_begin(const sim_world *world, life *self, float age_share, random_stream *random) {
    self->age = age_share * life_trait(self, SIM_TRAIT_LIFESPAN) * SETTING(world, longevity);
    self->energy = age_share > 0 ? random_between(random, 60, 100) : 55;
    self->satiety = age_share > 0 ? random_between(random, 60, 100) : 70;
    self->stage = age_share > 0 ? STAGE_SPENT : STAGE_YOUNG;
    self->timer = life_seconds(self, youth_seconds) * (age_share > 0 ? random_between(random, 0, 2.5f) : 1);
    grow(self);
}

void life_eat(sim_world *world, life *self, float meals) {
    float gain = meals * SETTING(world, meal);
    self->energy = min_f(100, self->energy + gain);
    self->satiety = min_f(100, self->satiety + gain);
    world->totals.meals++;
}

// Returns the same in the thousandths that the totals count.
static uint32_t drain(life *self, float energy) {
    self->energy -= energy;
    return (uint32_t)(energy * 1000);
}

void life_spend(sim_world *world, life *self, sim_expense expense, float energy) {
    world->totals.energy_spent[expense] += drain(self, energy);
}

static sim_expense expense_of(sim_mood mood) {
    switch (mood) {
    case SIM_MOOD_AFRAID: return SIM_EXPENSE_FLIGHT;
    case SIM_MOOD_FEEDING:
    case SIM_MOOD_CHASE:
    case SIM_MOOD_FRENZY: return SIM_EXPENSE_FORAGING;
    default: return SIM_EXPENSE_SWIMMING;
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
    spent[expense_of(animals->hot.status[row].mood)] +=
        drain(self, seconds * cruising_drain * effort / life_trait(self, SIM_TRAIT_EFFICIENCY));

    float celsius = water_cell_at(&world->water, animal_position(animals, row))->celsius;
    float discomfort = fabsf(celsius - life_trait(self, SIM_TRAIT_TEMPERATURE)) - life_trait(self, SIM_TRAIT_TOLERANCE);
    spent[SIM_EXPENSE_TEMPERATURE] += drain(self, seconds * drain_per_degree * clamp_f(discomfort, 0, 12));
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
    grow(self);
    metabolise(world, row, self, block->energy_spent);
    sim_death fate = fate_of(world, slot, self, &random);
    if (fate != SIM_DEATH_COUNT || mating_has_business(world, slot, self))
        block->turns[block->count++] = (unsettled_turn){row, fate};
}

static void take_turns(void *context, uint32_t block) {
    const sim_world *world = context;
    const animal_store *animals = &world->animals;
    block_turns *turns = &world->turns[block];
    memset(turns, 0, offsetof(block_turns, turns));
    uint32_t due[ANIMAL_BLOCK];
    uint32_t count = world->kernel->find_turns(animals->hot.handle, block_rows(block, animals->count.rows),
                                               (uint32_t)world->tick, round_ticks(&world->round), due);
    for (uint32_t i = 0; i < count; i++) {
        __builtin_prefetch(animal_life(animals, due[i]));
        animal_fetch_early(animals, due[i]);
    }
    // Meanwhile the sort's first pass keeps the processor busy.
    sort_find_movers(context, block);
    for (uint32_t i = 0; i < count; i++)
        if (animal_is_alive(animals, due[i])) take_turn(world, due[i], turns);
}

static void settle(sim_world *world, const block_turns *block) {
    for (uint32_t expense = 0; expense < SIM_EXPENSE_COUNT; expense++)
        world->totals.energy_spent[expense] += block->energy_spent[expense];
    for (const unsettled_turn *turn = block->turns; turn < block->turns + block->count; turn++) {
        if (turn->fate != SIM_DEATH_COUNT)
            animal_kill(world, turn->row, turn->fate);
        else
            mating_take_turn(world, turn->row);
    }
}

// Those that die here keep their rows until the next sort, like those that are eaten.
void biology_step(sim_world *world) {
    if (!round_is_at(&world->round, BEAT_SORT)) return;
    uint32_t rows = world->animals.count.rows;
    world_for_blocks(world, rows, take_turns, world);
    for (uint32_t block = 0; block * ANIMAL_BLOCK < rows; block++) settle(world, &world->turns[block]);
    sort_finish(world);
}
