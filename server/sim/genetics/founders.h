// The sixteen species that every world starts with. Founder i has slot i.
#pragma once

#include "server/sim/api/species.h"

typedef struct {
    const char *name;
    float share; // of a new world's animals
    uint8_t trophic_tier, diet, defence, formation;
    float hue, saturation;
    float food_preference[SIM_FOOD_KIND_COUNT];
    uint8_t percent[SIM_DRAWN_GENES]; // the drawn genes, in hundredths
} founder;

extern const founder founders[SIM_FOUNDERS];
