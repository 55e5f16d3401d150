// A new sea for the species that a history has as living.
#pragma once

#include "common/history/database.h"
#include "server/sim/sim.h"

sim_world *restock_from_history(database *db, const sim_world_def *def, failure *why);
