// Eating: bites of pieces and seaweed, and plankton and krill strained from the water.
#pragma once

#include "server/sim/stores/scratch.h"

// Gives each claim its bite, in row order, while the food lasts.
void meals_settle(sim_world *world);

// Whether it is hungry, in water that is thick with its food.
bool meals_feeds_in_bloom(const sim_world *world, uint32_t row);

// Feeds a hungry animal from the water round it. False if it takes nothing. It changes only that animal: the caller
// settles the mouthful.
bool meals_strain(const sim_world *world, uint32_t row, float seconds, mouthful *taken);
// Takes the mouthfuls that the turns have listed out of the blooms, in row order, and counts them for each species.
void meals_settle_mouthfuls(sim_world *world);
