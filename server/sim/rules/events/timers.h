// The events that nobody asked for just now.
#pragma once

#include "server/sim/api/base.h"

void schedules_fire(sim_world *world);
// Fires one when nobody has acted for a while.
void director_fire(sim_world *world);
