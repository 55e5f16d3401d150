// The passes that touch every animal. They are built once for each instruction set, and once as a plain scalar
// reference, and all give the same bits: neighbours are summed in integers, whose order does not matter.
#pragma once

#include "common/failure.h"
#include "server/sim/stores/scratch.h"
#include "server/sim/stores/sorter.h"
#include "server/sim/stores/species.h"

enum {
    GROUP = 16,          // consecutive rows that share their candidates
    QUAD = 4,            // candidates that are taken together
    CRUSH_CAP = 256,     // the most candidates that one run of those rows looks at
    VELOCITY_STEPS = 10, // per unit a tick
    HEADING_STEPS = 16,
    SQUARED_STEP = 16, // square units in one step of a squared distance, so that 60 units fit a byte
    CLOSENESS_STEPS = 16,
};

// What each row sees of its neighbours, by its place in its block. A sum wraps at 16 bits, only in a crush, where any
// push will serve.
// clang-format off
#define NEIGHBOUR_SUMS(X)                                                                          \
    X(apart_x) X(apart_y)                    /* everyone's offsets, by closeness */                \
    X(centre_x) X(centre_y) X(centre_weight) /* companions' offsets, by affinity */                \
    X(match_x) X(match_y) X(match_weight)    /* companions' relative velocities, by affinity */    \
    X(ahead_x) X(ahead_y) X(ahead_weight)    /* the offsets of companions ahead, by closeness */
// clang-format on

// A spare cache line in each keeps one row's sums out of the same cache set.
#define AS_BLOCK_ARRAY(name) _Alignas(64) int32_t name[ANIMAL_BLOCK + 16];
typedef struct {
    NEIGHBOUR_SUMS(AS_BLOCK_ARRAY)
} neighbour_sums;

// Steps are finer close in, where the push changes fastest.
static inline int32_t closeness_step(int32_t squared) {
    return min_i(min_i(squared, squared / 4 + 3), CLOSENESS_STEPS - 1);
}

// The settings, in the form that the kernels use them.
typedef struct {
    uint8_t closeness[CLOSENESS_STEPS];   // the weight of a neighbour's offset
    const species_affinities *affinities; // by slot
    uint8_t alignment_squared, cohesion_squared;
    uint32_t salt; // shifts the sample taken in a crush
    float separation, alignment, cohesion, drafting, edges;
    float force_cap, smoothing;
    vec2 size;
} steering_rules;

typedef struct kernel {
    const char *name;
    // Lists the rows that are not in their cell, and counts them. The dead are bound for cell_count.
    uint32_t (*find_movers)(const animal_store *animals, row_range rows, mover *movers);
    void (*copy_chunks)(void *to, const void *from, const copy_step *steps, uint32_t count);
    void (*pack)(const animal_store *animals, packed_animals *packed, row_range rows);
    // Lists the rows whose biology has its turn in so many ticks from `tick` on, and counts them.
    uint32_t (*find_turns)(const uint32_t *handles, row_range rows, uint32_t tick, uint32_t ticks,
                           uint32_t due[ANIMAL_BLOCK]);
    // Lists the rows of hunters, and counts them.
    uint32_t (*find_hunters)(const animal_status *status, row_range rows, uint32_t hunters[ANIMAL_BLOCK]);
    // Takes so many ticks off every wait. Lists the rows whose wait was shorter, and counts them.
    uint32_t (*count_down)(animal_status *status, row_range rows, uint32_t ticks, uint32_t due[ANIMAL_BLOCK]);
    void (*sum_neighbours)(const animal_store *animals, const packed_animals *packed, const steering_rules *rules,
                           row_range rows, neighbour_sums *sums);
    // Adds up the forces, and moves.
    void (*swim)(animal_store *animals, const steering_rules *rules, row_range rows, const neighbour_sums *sums);
    // The same for a whole round at once, with no neighbours.
    void (*stride)(animal_store *animals, const steering_rules *rules, row_range rows);
} kernel;

// NULL or "auto" gives the fastest that this CPU has.
const kernel *kernel_find(const char *name, failure *why);
