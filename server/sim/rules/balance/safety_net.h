// The safety net, which `balance.enabled` switches. It alone may read the whole sea's numbers and a species' age.
#pragma once

#include "server/sim/api/base.h"

// Once a second: eases the growth of food and the fertility of hunters toward a sea in balance.
void safety_net_nudge(sim_world *world);
// Once a second: marks the species that are new or endangered, which breed faster, and any that takes over the sea.
void safety_net_boost_and_brake(sim_world *world);
// Once a second: blending pulls every hybrid toward the middle, and drift pushes back as hard as it takes.
void safety_net_tune_drift(sim_world *world);

// Scales a species' chance to seek a mate.
float safety_net_fertility(const sim_world *world, uint32_t slot);
// The factor on the growth of every food.
float safety_net_food(const sim_world *world);
