// One animal's size, energy and satiety.
#pragma once

#include "common/random.h"
#include "server/sim/api/statistics.h"
#include "server/sim/stores/animals.h"

// Sets the gauges and the stage of one that has lived that share of its lifespan.
void life_begin(const sim_world *world, life *self, float age_share, random_stream *random);
void life_grow(life *self);
// Works out what its meals are worth to it. Its traits must be set.
void gut_derive(gut *self, const life *own, const float *genome, const sim_species *species);
// A meal is `life.meal` points of its own gauges. Its parasites take their share first.
void animal_nourish(const sim_world *world, uint32_t row, float meals);
void life_spend(sim_world *world, life *self, sim_expense expense, float energy);
// How long a wait that takes a small fish so long takes this one: the large live more slowly.
float life_seconds(const life *self, float small_fish_seconds);

// A body is an area, and a sardine's is 1.
static inline float mass_of_length(float length) { return square_f(length * (1.0f / 12)); }
// Energy and satiety are shares of what its body holds. The young count as grown, since they eat to grow.
static inline float life_mass(const life *self) { return mass_of_length(life_trait(self, SIM_TRAIT_SIZE)); }
// Its needs go with mass to the power of 0.75, so its gauges fall, and meals fill them, at this rate beside a
// sardine's.
static inline float life_rate(const life *self) { return sqrtf(12 / life_trait(self, SIM_TRAIT_SIZE)); }
// How much it takes from the sea, beside a sardine.
static inline float life_demand(const life *self) { return life_mass(self) * life_rate(self); }

// From 0, with a full stomach or nothing to store the meal in, to 1.
static inline float life_hunger(const life *self) {
    return clamp_f((92 - max_f(self->satiety, self->energy)) * (1.0f / 35), 0, 1);
}

// Below this energy a fish ignores hunters to eat.
static inline bool life_is_desperate(const life *self) { return self->energy < 30; }

// Returns the same energy in the thousandths that the totals count.
static inline uint32_t life_drain(life *self, float energy) {
    self->energy -= energy;
    return (uint32_t)(energy * 1000);
}
