// What the rules of neighbours and the move read, and what they hand to each other.
#pragma once

#include "common/maths.h"
#include "server/sim/kernels/shared/dialect.h"
#include "server/sim/stores/affinities.h"
#include "server/sim/stores/animal_rows.h"

enum {
    GROUP = 16,          // consecutive rows that share their candidates
    QUAD = 4,            // candidates that are taken together
    CRUSH_CAP = 256,     // the most candidates that one run of those rows looks at
    VELOCITY_STEPS = 10, // per unit a tick
    HEADING_STEPS = 16,
    SQUARED_STEP = 16, // square units in one step of a squared distance, so that 60 units fit a byte
    CLOSENESS_STEPS = 16,
};

#define BYTE_IN(word, type, member) ((int32_t)((word) >> 8 * offsetof(type, member) & 0xff))

// What a row sees of its neighbours. A sum wraps at 16 bits, only in a crush, where any push will serve.
// clang-format off
#define NEIGHBOUR_SUMS(X)                                                                          \
    X(apart_x) X(apart_y)                    /* everyone's offsets, by closeness */                \
    X(centre_x) X(centre_y) X(centre_weight) /* companions' offsets, by affinity */                \
    X(match_x) X(match_y) X(match_weight)    /* companions' relative velocities, by affinity */    \
    X(ahead_x) X(ahead_y) X(ahead_weight)    /* the offsets of companions ahead, by closeness */
// clang-format on

#define AS_INTEGER(name) int32_t name;
typedef struct {
    NEIGHBOUR_SUMS(AS_INTEGER)
} animal_sums;

// Steps are finer close in, where the push changes fastest.
static inline int32_t closeness_step(int32_t squared) {
    return min_i(min_i(squared, squared / 4 + 3), CLOSENESS_STEPS - 1);
}

// The settings, in the form that the kernels use them. It holds no pointer, so a device reads the same bytes.
typedef struct {
    uint8_t closeness[CLOSENESS_STEPS]; // the weight of a neighbour's offset; 0 in the last step
    uint8_t alignment_squared, cohesion_squared;
    uint32_t salt; // shifts the sample taken in a crush
    float separation, alignment, cohesion, drafting, edges;
    float force_cap, smoothing;
    vec2 size;
} steering_rules;

// All that the sums read. Nothing in it changes while animals move.
#define AS_PACKED(name) BULK const uint8_t *name;
typedef struct {
    PACKED_COLUMNS(AS_PACKED)
    BULK const uint32_t *cell;
    BULK const animal_form *form;
    BULK const uint32_t *start;                // the grid's
    BULK const species_affinities *affinities; // by slot
    uint32_t columns;                          // of the grid
} neighbourhood;

// What a device is told of a tick.
typedef struct {
    steering_rules rules;
    uint32_t columns, rows; // of the grid, and of the animals
} device_frame;

// What a device is told of a row, in one byte.
enum {
    MOVE_TICKS = 0x0f,  // how far it goes in time; 0 for one that stays
    MOVE_BEGINS = 0x80, // it is the first of a stretch of rows that move alike
};

// The columns that a move changes. A device gives them back one after another, and then the drafting flags.
#define MOVED_COLUMNS(X) X(x) X(y) X(vx) X(vy) X(force_x) X(force_y)

// The columns that a device is given as they are, beside those.
#define STEERING_COLUMNS(X) \
    X(float, urge_x)        \
    X(float, urge_y) X(uint32_t, cell) X(animal_status, status) X(animal_style, style) X(animal_form, form)
