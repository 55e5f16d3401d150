// How plankton and krill grow, drift and fade.
#pragma once

#include "server/sim/api/base.h"
#include "server/sim/stores/blooms.h"

// Sows blooms of all ages, and grows them.
void blooms_begin(sim_world *world);
void blooms_step(sim_world *world);
// How well each grows at a depth, from 0 to 1.
drifting_food blooms_suitability(const sim_world *world, float y);
