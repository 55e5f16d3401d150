// Limits and names that the rest of the simulation's interface is built from.
#pragma once

#include "common/maths.h"

#include <stddef.h>

typedef struct sim_world sim_world;

enum {
    SIM_TICKS_PER_SECOND = 60,
    SIM_MIN_FISH = 200,
    SIM_MAX_FISH = 2000000,
    SIM_SPECIES_SLOTS = 64,
    SIM_FOUNDERS = 16,
    SIM_NAME_SIZE = 96, // bytes of UTF-8, with the NUL
    // Rises whenever the same world and inputs give another next world.
    SIM_RULES_VERSION = 7,
    // Rises whenever a saved column is added, renamed, resized or given another meaning.
    SIM_STATE_VERSION = 4,
};

// Each list of this interface is X(CONSTANT, "name"), and gives an enum and an array of the names.
// Names are what users type and what is stored; new rows go last, because checkpoints hold the numbers.
#define SIM_AS_NAME(constant, name) name,
#define SIM_AS_CONSTANT(constant, name) SIM_##constant,
// NOLINTBEGIN(bugprone-macro-parentheses): a declared name cannot be parenthesised
#define SIM_NAMED_ENUM(type, list, count)              \
    typedef enum { list(SIM_AS_CONSTANT) count } type; \
    extern const char *const type##_names[count]
// NOLINTEND(bugprone-macro-parentheses)
