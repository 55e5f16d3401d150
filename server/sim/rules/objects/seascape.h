// The scenery of a new world: its land, and the coral, kelp, boulders, refuges and vents that stand on it.
#pragma once

#include "common/random.h"
#include "server/sim/api/base.h"

void seascape_compose(sim_world *world, random_stream *random);
