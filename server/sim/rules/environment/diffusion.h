// Scatters sources into the potential field, which then blurs and fades.
#pragma once

#include "server/sim/api/base.h"

void potential_step(sim_world *world);
