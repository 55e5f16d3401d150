// How the water flows, warms and cools.
#pragma once

#include "common/random.h"
#include "server/sim/api/base.h"

// Sets a new world's gyres turning, and fills it.
void water_begin(sim_world *world, random_stream *random);
// Gives every sample the open sea's temperature.
void water_fill(sim_world *world);
void water_step(sim_world *world);
