// The sixteen species that every world starts with. Founder i has slot i, and defines niche i.
#pragma once

#include "server/sim/api/species.h"

typedef struct {
    const char *name;
    float share; // of the standing population
    uint8_t trophic_tier, diet, defence, formation;
    float hue, saturation;
    float food_preference[SIM_FOOD_KIND_COUNT];
    uint8_t percent[SIM_GENE_COUNT]; // the genome, in hundredths
} founder;

extern const founder founders[SIM_FOUNDERS];
