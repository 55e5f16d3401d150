// A species' look, and when it is worth sending again.
#pragma once

#include "protocol/frame/species_look.h"
#include "server/sim/sim.h"

// With no fate and no arrival.
species_look look_of_species(const sim_species *species);
// Whether a viewer who holds `sent` could see the difference.
bool look_has_changed(const species_look *sent, const species_look *now);
// Gives the look of an extinct species its fate.
void look_tell_fate(species_look *look, const sim_species *species, const sim_world *world);
