// The scenery of a new world: a boulder floor with vents and kelp, pinnacles that rise from it, and reefs in open
// water.
#pragma once

#include "common/random.h"
#include "server/sim/api/base.h"

void seascape_compose(sim_world *world, random_stream *random);
