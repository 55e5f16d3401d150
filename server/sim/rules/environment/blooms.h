// How plankton and krill grow, drift and fade.
#pragma once

#include "server/sim/api/base.h"

// Sows blooms of all ages, and grows them.
void blooms_begin(sim_world *world);
void blooms_step(sim_world *world);
