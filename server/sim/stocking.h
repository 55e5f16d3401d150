// Putting the first animals into a new sea, whose slots hold the founders.
#pragma once

#include "common/random.h"
#include "server/sim/sim.h"

void stock_with_founders(sim_world *world, random_stream *random);
void stock_with_species(sim_world *world, const sim_stock *stock, random_stream *random);
