// What a row of the animals holds. A device compiles this too: see kernels/shared/dialect.h.
#pragma once

#include <stdint.h>

enum {
    MOOD_DEAD = 255,  // the next sort drops the row
    SPEED_STEPS = 20, // per unit a tick
    STYLE_ONE = 32,   // the value of a style or form byte that means "times 1"
    REAR_SIGHT_ALL = 64,
    REAR_SIGHT_COARSE = 255, // marks an animal that heeds no neighbours, in a coarse tier
};

typedef struct {
    uint32_t first, end;
} row_range;

typedef struct {
    uint8_t slot, mood;
    uint8_t wait;         // ticks until it next reacts
    uint8_t wanted_speed; // in SPEED_STEPS
} animal_status;

// How strongly it answers its neighbours, and how hard it can turn.
typedef struct {
    uint8_t separation, alignment, cohesion, agility;
} animal_style;

typedef struct {
    uint8_t follow;     // how strongly it keeps its place behind the companion ahead
    uint8_t flank;      // how far to the side that place is, in units
    uint8_t orbit;      // how strongly it circles the centroid
    uint8_t rear_sight; // how far behind itself it sees, in units
} animal_form;

// Every column is four bytes wide, so that the sort moves them all alike.
#define ANIMAL_COLUMNS(X)                                           \
    X(float, x)                                                     \
    X(float, y)                                                     \
    X(float, vx)                                                    \
    X(float, vy)                                                    \
    X(float, force_x) /* smoothed */                                \
    X(float, force_y)                                               \
    X(float, urge_x) /* the sum of the remembered forces */         \
    X(float, urge_y)                                                \
    X(uint32_t, handle)                                             \
    X(uint32_t, cell) /* as of the last sort; 0 before its first */ \
    X(animal_status, status)                                        \
    X(animal_style, style)                                          \
    X(animal_form, form)

// The sorted rows as they stood before anyone moved, a byte each. Positions are in whole units and wrap, which loses
// nothing between animals in adjoining cells, unless both have sprinted apart for most of a round.
#define PACKED_COLUMNS(X) X(x) X(y) X(column) X(vx) X(vy) X(heading_x) X(heading_y) X(slot)
