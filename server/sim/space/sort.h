// Puts the animals' rows in cell order, drops the dead, and packs what the neighbour kernel reads.
#pragma once

#include "server/sim/api/base.h"

void animals_sort(sim_world *world);
