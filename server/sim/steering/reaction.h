// An animal's reaction: it senses, weighs the remembered forces, and sets its mood, pace and manner until the next one.
#pragma once

#include "server/sim/life/meals.h"
#include "server/sim/steering/kernel.h"

// Bits of the world's `alerts`: who may be close enough to a cell to matter.
enum { ALERT_HUNTER = 1, ALERT_POINTER = 2, ALERT_LEADER = 4 };

// Lets those in the block whose wait is over react. It writes only to those rows and to the block's claims.
void reactions_run(sim_world *world, uint32_t block);

// Sends an animal off at that velocity, deaf to all else until it recovers.
void reaction_startle(sim_world *world, uint32_t row, vec2 velocity);
