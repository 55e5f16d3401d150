// The species that a new world starts with.
#pragma once

#include "server/sim/api/base.h"

void species_add_founders(sim_world *world);
