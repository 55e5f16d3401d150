// The safety net's nudges: factors that rest at 1.
#pragma once

#include "server/sim/stores/saved.h"

#define NUDGE_FIELDS(X)          \
    X(float, food, )             \
    X(float, hunter_fertility, ) \
    X(float, recorded_food, ) /* as the history last heard of it, less 1 */
SAVED_STRUCT(nudges, NUDGE_FIELDS);
