// Sums the species that heed it into the kin map.
#pragma once

#include "server/sim/api/base.h"

// Now and then, after a sort.
void kin_renew(sim_world *world);
