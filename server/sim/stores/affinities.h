// A device compiles this too: see kernels/shared/dialect.h.
#pragma once

#include "server/sim/api/base.h"

enum { AFFINITY_MOST = 3 };

// How much each slot likes one species, from 0 to AFFINITY_MOST.
typedef struct {
    __attribute__((aligned(64))) uint8_t by_slot[SIM_SPECIES_SLOTS];
    uint8_t packed[SIM_SPECIES_SLOTS / 4]; // the same in two bits each, for vectors that can index only 16 bytes
} species_affinities;
