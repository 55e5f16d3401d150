// What follows for a species from its genome: its colour, its diet and its defence.
#pragma once

#include "server/sim/api/species.h"

// Its traits must be set, and whether it hunts.
void species_describe(sim_species *species);
