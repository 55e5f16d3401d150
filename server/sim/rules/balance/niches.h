// What limits each species: the room left in its niche, and its parasites. Both change once a second.
#pragma once

#include "server/sim/api/base.h"

void niches_measure_room(sim_world *world);
void parasites_adapt(sim_world *world);
// Whether it is so new that parasites spare it, and the safety net helps it.
bool species_in_grace(const sim_world *world, uint32_t slot);
