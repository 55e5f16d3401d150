// Fetches the water, food, hunters and scenery round a block of rows into the cache, all at once. Met one by one, as
// the rows react, each would keep the processor waiting. It changes nothing.
#pragma once

#include "server/sim/stores/animals.h"

void surroundings_fetch(const sim_world *world, row_range rows, bool far);
