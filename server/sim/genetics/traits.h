// Form gives function: the twenty-one traits that follow from a genome.
#pragma once

#include "server/sim/api/species.h"

typedef struct {
    float least, most;
    float weight; // in the similarity of two species
} trait_range;

// Most are factors near 1. Size and sight are in units, reaction in ticks, lifespan in seconds, temperature and
// tolerance in Celsius; depth is a share of the sea's; armour, stealth and field of view are shares.
static const trait_range trait_ranges[SIM_TRAIT_COUNT] = {
    [SIM_TRAIT_SPEED] = {0.55f, 2.4f, 2},       [SIM_TRAIT_FORCE] = {0.3f, 2, 1.5f},
    [SIM_TRAIT_SIZE] = {5, 200, 1.5f},          [SIM_TRAIT_TEMPERATURE] = {6, 32, 1.5f},
    [SIM_TRAIT_EFFICIENCY] = {0.4f, 2, 1},      [SIM_TRAIT_COHESION] = {0.1f, 2.5f, 1},
    [SIM_TRAIT_SEPARATION] = {0.6f, 2.5f, 1},   [SIM_TRAIT_FIELD_OF_VIEW] = {0.5f, 1, 0.5f},
    [SIM_TRAIT_ALIGNMENT] = {0.3f, 2.5f, 0.5f}, [SIM_TRAIT_SIGHT] = {40, 110, 0.5f},
    [SIM_TRAIT_REACTION] = {4, 10, 0.5f},       [SIM_TRAIT_ARMOUR] = {0.02f, 0.9f, 1},
    [SIM_TRAIT_STEALTH] = {0.02f, 0.8f, 1},     [SIM_TRAIT_BITE] = {0.1f, 2.5f, 1},
    [SIM_TRAIT_SPRINT] = {0.7f, 1.8f, 0.5f},    [SIM_TRAIT_FERTILITY] = {0.4f, 2.5f, 0.5f},
    [SIM_TRAIT_LIFESPAN] = {200, 2000, 0.5f},   [SIM_TRAIT_APPETITE] = {0.6f, 1.6f, 0.5f},
    [SIM_TRAIT_DEPTH] = {0.1f, 0.92f, 1},       [SIM_TRAIT_TOLERANCE] = {0.3f, 6, 0.5f},
    [SIM_TRAIT_IMMUNITY] = {0.4f, 2.5f, 0.5f},
};

static inline float genome_glow(const float *genome) { return max_f(0, genome[SIM_GENE_LUMINANCE] - 0.8f) * 5; }

// With a species, its rarity bonus and gift apply, and so does their upkeep. They are never inherited by another.
void traits_of(const float *genome, const sim_species *species, float *traits);

static inline float trait_unpack(uint32_t trait, uint8_t packed) {
    return mix_f(trait_ranges[trait].least, trait_ranges[trait].most, (float)packed * (1.0f / 255));
}

static inline uint8_t trait_pack(uint32_t trait, float value) {
    trait_range range = trait_ranges[trait];
    return (uint8_t)(clamp_f((value - range.least) / (range.most - range.least), 0, 1) * 255 + 0.5f);
}
