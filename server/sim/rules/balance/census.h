// Closing the record of each tick.
#pragma once

#include "server/sim/api/base.h"

// It runs after the tick's last death, so that between ticks a species is extinct exactly when it has no members.
void census_close_extinct_species(sim_world *world);
// At a census, each species also takes on its members' mean.
void census_count(sim_world *world);
