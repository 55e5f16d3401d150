// When the next species is due, who is to bear it, and what it will be ranked and named against.
#pragma once

#include "server/sim/stores/saved.h"

enum { NOVELTY_MEMORY = 99, NAME_BUCKETS = 1 << 16 };

#define SPECIATION_FIELDS(X)                                                                \
    X(uint64_t, due_tick, )                                                                 \
    X(uint64_t, next_pick_tick, )                                                           \
    X(float, drift, )                      /* the share of a hybrid's genes that drift */   \
    X(float, novelties, [NOVELTY_MEMORY])  /* of the latest species, to rank the next by */ \
    X(uint32_t, name_uses, [NAME_BUCKETS]) /* by a hash of the stem */                      \
    X(uint8_t, picked_slot, )                                                               \
    X(uint8_t, picked_brood, ) /* BROOD_ORDINARY when none is wanted */
SAVED_STRUCT(speciation, SPECIATION_FIELDS);
