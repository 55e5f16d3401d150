// The species that a new world starts with.
#pragma once

#include "server/sim/api/base.h"

void species_add_founders(sim_world *world);
// Gives species that have not met their affinities, by their looks.
void species_acquaint(sim_world *world);
// The same for one newcomer.
void species_introduce(sim_world *world, uint32_t slot);
// Makes a founder with no members what it still is in the open ocean, whatever it had become here.
void founder_renew(sim_world *world, uint32_t slot);
