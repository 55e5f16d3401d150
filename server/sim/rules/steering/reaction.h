// An animal's reaction: it senses, weighs the remembered forces, and sets its mood, speed and style until the next one.
#pragma once

#include "server/sim/api/base.h"

// Lets those react whose wait is over. Each writes only to its own row, and claims a meal if its mouth is at one.
void animals_react(sim_world *world);

// Sends an animal off at that velocity, deaf to all else until it recovers.
void reaction_startle(sim_world *world, uint32_t row, vec2 velocity);
