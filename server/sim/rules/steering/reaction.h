// An animal's reaction: it senses, weighs the remembered forces, and sets its mood, speed and style until the next one.
#pragma once

#include "server/sim/api/base.h"

// Lets those of one block react whose wait is over. Each reads and writes only its own row, and adds a claim to the
// block's if its mouth is at a meal.
void animals_react(sim_world *world, uint32_t block);

// Sends an animal off at that velocity, deaf to all else until it recovers.
void reaction_startle(sim_world *world, uint32_t row, vec2 velocity);
