#include "server/sim/life/biology.h"

#include "common/memory.h"
#include "server/sim/world.h"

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

void life_spend(sim_world *world, life *self, sim_expense expense, float energy) {
    self->energy -= energy;
    world->totals.energy_spent[expense] += (uint32_t)(energy * 1000);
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

static void metabolise(sim_world *world, uint32_t row, life *self) {
    const animal_store *animals = &world->animals;
    vec2 velocity = animal_velocity(animals, row);
    float seconds = turn_seconds * SETTING(world, metabolism);
    // The pace setting changes the show, not the cost of living.
    float cruise = life_trait(self, SIM_TRAIT_SPEED) * SETTING(world, pace);
    float effort = min_f(4, vec2_dot(velocity, velocity) / (cruise * cruise));
    if (animals->drafting[row]) effort *= 1 - drafting_saving;
    life_spend(world, self, expense_of(animals->hot.status[row].mood),
               seconds * cruising_drain * effort / life_trait(self, SIM_TRAIT_EFFICIENCY));

    float celsius = water_cell_at(&world->water, animal_position(animals, row))->celsius;
    float discomfort = fabsf(celsius - life_trait(self, SIM_TRAIT_TEMPERATURE)) - life_trait(self, SIM_TRAIT_TOLERANCE);
    life_spend(world, self, SIM_EXPENSE_TEMPERATURE, seconds * drain_per_degree * clamp_f(discomfort, 0, 12));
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

static void take_turn(sim_world *world, uint32_t row, life *self) {
    random_stream random = world_random(world, self->id, RANDOM_BIOLOGY);
    self->age += turn_seconds;
    self->timer -= turn_seconds;
    grow(self);
    metabolise(world, row, self);
    sim_death fate = fate_of(world, world->animals.hot.status[row].slot, self, &random);
    if (fate != SIM_DEATH_COUNT)
        animal_kill(world, row, fate);
    else
        mating_take_turn(world, row, &random);
}

// Rows are scattered, so each run's are fetched while the run before takes its turn.
PREFETCHER fetch_early(const animal_store *animals, uint32_t handle) {
    uint32_t row = animals->row_of[handle];
    if (row == NONE) return;
    __builtin_prefetch(&animals->lives[handle]);
    __builtin_prefetch(&animals->hot.handle[row]);
    animal_fetch_early(animals, row);
}

void biology_step(sim_world *world) {
    enum { RUN = 16 }; // handles that take their turn together, so that their lives are read in sequence
    animal_store *animals = &world->animals;
    uint32_t handles = animals->count.handles;
    for (uint32_t first = (uint32_t)(world->tick % BIOLOGY_PERIOD) * RUN; first < handles;
         first += BIOLOGY_PERIOD * RUN) {
        uint32_t end = min_u(first + RUN, handles), next = first + BIOLOGY_PERIOD * RUN;
        for (uint32_t handle = next; handle < min_u(next + RUN, handles); handle++) fetch_early(animals, handle);
        __builtin_prefetch(&animals->row_of[min_u(next + BIOLOGY_PERIOD * RUN, handles)]);
        for (uint32_t handle = first; handle < end; handle++) {
            uint32_t row = animal_row(animals, handle);
            if (row != NONE) take_turn(world, row, &animals->lives[handle]);
        }
    }
    animals_sort(world);
}
