// Looks up how much the species in each quad of lanes likes each of four candidates.
#pragma once

#include "server/sim/kernels/wide.h"

#if defined(__AVX512VBMI__)

typedef wide affinity_key;

static inline affinity_key affinity_key_of(wide slots) { return slots; }

static inline wide affinity_for(const affinity_key *own, const uint8_t candidates[QUAD],
                                const species_affinities *affinities) {
    const wide_mask first_lanes = 0x1111111111111111;
    native found = _mm512_permutexvar_epi8((native)*own, _mm512_loadu_si512(affinities[candidates[0]].by_slot));
    for (uint32_t i = 1; i < QUAD; i++)
        found = _mm512_mask_permutexvar_epi8(found, first_lanes << i, (native)*own,
                                             _mm512_loadu_si512(affinities[candidates[i]].by_slot));
    return (wide)found;
}

#else

typedef struct {
    wide bytes[QUAD];  // which byte of `packed` holds the species, in each candidate's lane only
    wide_pairs to_top; // the factor that moves its two bits to the top of that byte
} affinity_key;

static inline affinity_key affinity_key_of(wide slots) {
    static const uint8_t factors[16] = {64, 16, 4, 1};
    affinity_key key = {.to_top = (wide_pairs)wide_lookup(factors, slots & 3) & 0xff};
    for (uint32_t i = 0; i < QUAD; i++) {
        wide its_lane = wide_in_each_quad(0xffu << 8 * i);
        key.bytes[i] = (slots >> 2 & its_lane) | (NO_BYTE & ~its_lane);
    }
    return key;
}

static inline wide affinity_for(const affinity_key *own, const uint8_t candidates[QUAD],
                                const species_affinities *affinities) {
    wide found = {0};
    for (uint32_t i = 0; i < QUAD; i++) found |= wide_lookup(affinities[candidates[i]].packed, own->bytes[i]);
    return (wide)((wide_pairs)found * own->to_top >> 6) & AFFINITY_MOST;
}

#endif
