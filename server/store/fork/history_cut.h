// Takes from a copy of a database all that came after a tick.
#pragma once

#include "common/history/database.h"
#include "server/sim/sim.h"

// `world` is the world of that tick. Without it, the species that were living get their last census's figures, and
// their counts of births, deaths and generations start again.
void history_cut(database *db, int64_t tick, const sim_world *world);
