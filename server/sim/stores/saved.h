// State that outlives a tick is declared once, as a list of X(type, name, array bounds). The list gives both the
// struct and its checkpoint columns (saves/tables.c), so nothing can be added to one and forgotten in the other.
// A field that an older checkpoint lacks starts as zero, unless saves/upgrades.c gives it a value.
#pragma once

#include "server/sim/api/species.h"

#define SAVED_MEMBER(type, name, bounds) type name bounds;
#define SAVED_STRUCT(name, fields) \
    typedef struct {               \
        fields(SAVED_MEMBER)       \
    } name

// No animal, row or object.
#define NONE UINT32_MAX

static inline uint64_t ticks_of(float seconds) { return (uint64_t)(seconds * SIM_TICKS_PER_SECOND); }
