// Who gets to eat what.
#pragma once

#include "server/sim/api/base.h"

// A mouth at some food. Claims are settled afterwards in row order, since two may want the last bite.
typedef struct {
    uint32_t row, food, seaweed;
} meal_claim;

typedef struct {
    meal_claim *claims; // ANIMAL_BLOCK for each block
    uint32_t *counts;   // by block
} meal_claims;

void meals_settle(sim_world *world);
