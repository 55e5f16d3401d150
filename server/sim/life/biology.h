// Phase 5: ageing, growth, energy, satiety and death; then the grid is rebuilt.
#pragma once

#include "common/random.h"
#include "server/sim/api/statistics.h"
#include "server/sim/life/animals.h"

// Each animal's turn comes once in this many ticks.
enum { BIOLOGY_PERIOD = 64 };

// What one animal's turn leaves to be settled in row order, since it reaches beyond that animal.
typedef struct {
    uint32_t row;
    sim_death fate; // SIM_DEATH_COUNT for one that lives on, and has mating to see to
} unsettled_turn;

// Scratch, for one block of rows.
typedef struct {
    uint32_t count, energy_spent[SIM_EXPENSE_COUNT];
    unsettled_turn turns[ANIMAL_BLOCK];
} block_turns;

void biology_step(sim_world *world);

// Sets the gauges and the stage of one that has lived that share of its lifespan.
void life_begin(const sim_world *world, life *self, float age_share, random_stream *random);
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
