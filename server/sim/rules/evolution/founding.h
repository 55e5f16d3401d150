// The species that a new world starts with.
#pragma once

#include "server/sim/api/design.h"

// `own` is as in sim_world_def.
void species_add_founders(sim_world *world, const sim_founder *own);
// What a founder still is in the open ocean.
sim_species founder_as_at_first(const sim_species *founder_now);
// Gives species that have not met their affinities, by their looks.
void species_acquaint(sim_world *world);
// The same for one newcomer.
void species_introduce(sim_world *world, uint32_t slot);
// Makes a founder with no members what it still is in the open ocean, whatever it had become here.
void founder_renew(sim_world *world, uint32_t slot);
