// The passes that touch every animal on every tick. They are built once for each instruction set, and once as a plain
// scalar reference, and all give the same bits: neighbours are summed in 16-bit integers, in one fixed order.
#pragma once

#include "common/failure.h"
#include "server/sim/life/animals.h"

enum {
    LANES = 16,          // consecutive rows that meet each candidate together
    CRUSH_CAP = 256,     // the most candidates that one run of those rows looks at
    POSITION_STEPS = 2,  // per unit. Packed positions wrap; only differences between neighbours matter
    VELOCITY_STEPS = 10, // per unit a tick
    HEADING_STEPS = 16,
    FARTHEST = 127, // in position steps; squares of longer offsets would overflow
    AFFINITY_MOST = 4,
    NOBODY_AHEAD = 40 * 40 * POSITION_STEPS * POSITION_STEPS,
};

typedef struct {
    uint32_t first, end;
} row_range;

static inline row_range block_rows(uint32_t block, uint32_t row_count) {
    return (row_range){block * ANIMAL_BLOCK, min_u((block + 1) * ANIMAL_BLOCK, row_count)};
}

// The sorted rows as they stood before anyone moved, by row.
typedef struct {
    int16_t *x, *y, *vx, *vy, *heading_x, *heading_y, *slot;
} packed_animals;

// What each row of one block sees of its neighbours.
#define NEIGHBOUR_SUMS(X)                                                                     \
    X(apart_x)                                                                                \
    X(apart_y)                                         /* offsets, weighted by closeness */   \
        X(centre_x) X(centre_y)                        /* companions' offsets, by affinity */ \
        X(centre_weight) X(match_x) X(match_y)         /* companions' relative velocities */  \
        X(match_weight) X(ahead_x) X(ahead_y) X(ahead) /* the nearest companion ahead, and its distance squared */

#define AS_BLOCK_ARRAY(name) int16_t name[ANIMAL_BLOCK];
typedef struct {
    NEIGHBOUR_SUMS(AS_BLOCK_ARRAY)
} neighbour_sums;

// The settings, in the form that the kernels use them.
typedef struct {
    uint8_t closeness[16]; // the weight of a neighbour's offset, by distance in steps of about 1.9 units
    const uint8_t (*regard)[SIM_SPECIES_SLOTS]; // [a][b] is how much species b likes a, up to AFFINITY_MOST
    int16_t alignment_squared, cohesion_squared;
    uint32_t salt; // shifts the sample taken in a crush
    float separation, alignment, cohesion, drafting, edges;
    float force_cap, smoothing;
    vec2 size;
} steering_rules;

typedef struct {
    const char *name;
    // Fills new_cells; the dead get cell_count.
    void (*find_cells)(animal_store *animals, row_range rows);
    void (*pack)(const animal_columns *hot, packed_animals *packed, row_range rows);
    void (*sum_neighbours)(const animal_store *animals, const packed_animals *packed, const steering_rules *rules,
                           row_range rows, neighbour_sums *sums);
    // Adds up the forces, and moves.
    void (*swim)(animal_store *animals, const steering_rules *rules, row_range rows, const neighbour_sums *sums);
} kernel;

// NULL or "auto" gives the fastest that this CPU has.
const kernel *kernel_find(const char *name, failure *why);
