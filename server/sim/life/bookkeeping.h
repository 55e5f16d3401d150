// Phase 8: births, extinctions, totals and the census.
#pragma once

#include "server/sim/api/base.h"

void bookkeeping_step(sim_world *world);
