// The safety net, which `balance.enabled` switches.
#pragma once

#include "server/sim/api/base.h"

// Once a second: eases the growth of food and the fertility of hunters toward a sea in balance.
void safety_net_nudge(sim_world *world);
// Once a second: marks the species that are new or endangered, which then breed faster.
void safety_net_boost_the_few(sim_world *world);
// Brings immigrants for each founder that has no members.
void safety_net_restock(sim_world *world);

// Scales a species' chance to seek a mate: its room, the season, events and the safety net.
float balance_fertility(const sim_world *world, uint32_t slot);
