// The safety net's nudges: factors that rest at 1.
#pragma once

#include "server/sim/stores/saved.h"

#define NUDGE_FIELDS(X)                                                                                      \
    X(float, food, )                                                                                         \
    X(float, hunter_fertility, )                                                                             \
    X(float, recorded_food, ) /* these three: how far from the usual the history last heard that each was */ \
    X(float, recorded_hunter_fertility, )                                                                    \
    X(float, recorded_drift, )
SAVED_STRUCT(nudges, NUDGE_FIELDS);
