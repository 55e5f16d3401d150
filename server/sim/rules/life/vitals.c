#include "server/sim/rules/life/vitals.h"

#include "server/sim/world.h"

static const float youth_seconds = 45, newborn_length = 0.45f;
static const float newborn_energy = 25; // beside what its parents paid

float life_seconds(const life *self, float small_fish_seconds) {
    return small_fish_seconds * life_trait(self, SIM_TRAIT_LIFESPAN) * (1.0f / 380);
}

void life_grow(life *self) {
    float grown = min_f(1, self->age / life_seconds(self, youth_seconds));
    self->length = (uint8_t)(life_trait(self, SIM_TRAIT_SIZE) * mix_f(newborn_length, 1, grown) + 0.5f);
}

void life_begin(const sim_world *world, life *self, float age_share, random_stream *random) {
    self->age = age_share * life_trait(self, SIM_TRAIT_LIFESPAN) * SETTING(world, longevity);
    self->energy = age_share > 0 ? random_between(random, 45, 80) : newborn_energy + SETTING(world, mating_cost);
    self->satiety = age_share > 0 ? random_between(random, 15, 35) : 25;
    self->stage = age_share > 0 ? STAGE_SPENT : STAGE_YOUNG;
    self->timer = life_seconds(self, youth_seconds) * (age_share > 0 ? random_between(random, 0, 2.5f) : 1);
    life_grow(self);
}

void gut_derive(gut *self, const life *own, const float *genome, const sim_species *species) {
    float yields[DIET_SOURCE_COUNT];
    diet_yields(genome, life_trait(own, SIM_TRAIT_SIZE), species->gift == SIM_GIFT_OMNIVORE, yields);
    for (int source = 0; source < DIET_SOURCE_COUNT; source++)
        self->yields[source] = (uint8_t)min_f(255, yields[source] * YIELD_STEPS + 0.5f);
}

void animal_nourish(const sim_world *world, uint32_t row, float meals) {
    life *self = animal_life(&world->animals, row);
    float gain = meals * SETTING(world, meal);
    self->energy = min_f(100, self->energy + gain * (1 - gut_burden(animal_gut(&world->animals, row))));
    self->satiety = min_f(100, self->satiety + gain);
}

void life_spend(sim_world *world, life *self, sim_expense expense, float energy) {
    world->totals.energy_spent[expense] += life_drain(self, energy);
}
