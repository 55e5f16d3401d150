// What a new species is ranked and named against, and how hard hybrids drift.
#pragma once

#include "server/sim/stores/saved.h"

enum { NOVELTY_MEMORY = 99, NAME_BUCKETS = 1 << 16 };

static const float usual_drift = 0.05f;

#define SPECIATION_FIELDS(X)                                                                \
    X(float, drift, )                      /* the share of a hybrid's genes that drift */   \
    X(float, novelties, [NOVELTY_MEMORY])  /* of the latest species, to rank the next by */ \
    X(uint32_t, name_uses, [NAME_BUCKETS]) /* by a hash of the stem */
SAVED_STRUCT(speciation, SPECIATION_FIELDS);
