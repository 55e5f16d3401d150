// Where a body makes its species live.
#pragma once

#include "server/sim/api/species.h"

typedef struct {
    bool keeps_to_bed; // else it lives in open water
    bool walks;
    float shoaling;   // from 0 to 1: how strongly it gathers with its kind beyond its neighbours
    float night_rise; // the share of its depth that it gives up at midnight
} habits;

habits habits_of(const sim_species *species);

// To gather in open water, or to spread out over the bed.
static inline bool heeds_kin_map(const habits *self) { return self->shoaling > 0 || self->keeps_to_bed; }
