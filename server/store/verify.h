// Proving a data folder sound, without changing it.
#pragma once

#include "server/store/types.h"

typedef struct {
    uint32_t checkpoints;
    uint64_t first_tick, last_tick, inputs; // what was replayed
    uint64_t species;
    uint64_t hash;           // of the world at last_tick
    store_recovery recovery; // what opening the folder would give
    char not_compared[512];  // empty, or sentences on what another release's data did not allow
} store_verdict;

// Checks the database and the history's invariants, replays from the older checkpoint through the newer to the last
// tick saved, and compares. Blocks, and needs a `why`. A server may be running.
bool store_verify(const char *folder, const sim_engine *engine, store_verdict *verdict, failure *why);
