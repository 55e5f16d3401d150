// The CSV file of `simulate --dump`.
#pragma once

#include "server/sim/sim.h"

#include <stdio.h>

// Empties the file first.
void dump_animals(const sim_world *world, FILE *out);
