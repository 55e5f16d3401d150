// Scripted runs whose results are pinned in tests/fixtures/rules-N/. They use only the simulation's public interface,
// so that any release can run them. A pinned script never changes: add another.
#pragma once

#include "server/sim/sim.h"

enum { SCENARIO_COUNT = 7 };

typedef struct {
    uint64_t state;   // sim_hash, which also changes with the layout of the state
    uint64_t animals; // of the animals as a viewer sees them
} scenario_hashes;

const char *scenario_name(uint32_t index);
scenario_hashes scenario_run(uint32_t index, const sim_engine *engine);
