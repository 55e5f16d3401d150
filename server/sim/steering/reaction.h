// An animal's reaction: it senses, weighs the remembered forces, and sets its mood, pace and manner until the next one.
#pragma once

#include "server/sim/life/meals.h"
#include "server/sim/steering/kernel.h"

// Bits of the world's `alerts`: who may be close enough to a cell to matter.
enum { ALERT_HUNTER = 1, ALERT_POINTER = 2, ALERT_LEADER = 4 };

// Lets those react whose wait is over within so many ticks. The rows lie in one block, and it writes only to them and
// to that block's claims.
void reactions_run(sim_world *world, row_range rows, uint32_t ticks);

// Sends an animal off at that velocity, deaf to all else until it recovers.
void reaction_startle(sim_world *world, uint32_t row, vec2 velocity);
