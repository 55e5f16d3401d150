// A world saved and opened again, in memory, for the C tests and benchmarks.
#pragma once

#include "server/sim/api/snapshot.h"

// NULL, with the cause in `why`, if the saved world does not open.
static inline sim_world *world_copy(const sim_world *world, failure *why) {
    sim_snapshot *snapshot = sim_snapshot_take(world, NULL);
    size_t count;
    const sim_column *columns = sim_snapshot_columns(snapshot, &count);
    sim_world *copy = sim_restore(columns, count, why);
    sim_snapshot_destroy(snapshot);
    return copy;
}
