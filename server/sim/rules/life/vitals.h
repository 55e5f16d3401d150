// One animal's size, energy and satiety.
#pragma once

#include "common/random.h"
#include "server/sim/api/statistics.h"
#include "server/sim/stores/animals.h"

// Sets the gauges and the stage of one that has lived that share of its lifespan.
void life_begin(const sim_world *world, life *self, float age_share, random_stream *random);
void life_grow(life *self);
void life_nourish(const sim_world *world, life *self, float meals);
// The same for a bite or a kill, which the totals count.
void life_eat(sim_world *world, life *self, float meals);
void life_spend(sim_world *world, life *self, sim_expense expense, float energy);
// The same, in seconds, for any wait in a life: the large live more slowly.
float life_seconds(const life *self, float small_fish_seconds);

// From 0, too full to eat, to 1.
static inline float life_hunger(const life *self) {
    return clamp_f((92 - min_f(self->satiety, self->energy + 10)) * (1.0f / 35), 0, 1);
}

// Below this energy a fish ignores hunters to eat.
static inline bool life_is_desperate(const life *self) { return self->energy < 30; }

// Returns the same energy in the thousandths that the totals count.
static inline uint32_t life_drain(life *self, float energy) {
    self->energy -= energy;
    return (uint32_t)(energy * 1000);
}
