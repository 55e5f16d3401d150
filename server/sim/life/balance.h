// Phase 4: how much room each species has, and the safety net that `balance.enabled` switches.
#pragma once

#include "server/sim/state/saved.h"

// The safety net's nudges: factors that rest at 1.
#define BALANCE_FIELDS(X) \
    X(float, food, )      \
    X(float, hunter_fertility, )
SAVED_STRUCT(balance, BALANCE_FIELDS);

void balance_begin(sim_world *world);
void balance_step(sim_world *world);

// Restocks or closes each species whose last member has died. It runs after the tick's last death, so that between
// ticks a species is extinct exactly when it has no members.
void balance_settle_extinctions(sim_world *world);

// Scales a species' chance to seek a mate: its room, the season, events and the safety net.
float balance_fertility(const sim_world *world, uint32_t slot);
