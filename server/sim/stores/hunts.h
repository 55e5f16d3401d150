// What each hunter is after. A hunt lasts from its hunter's birth until its row is dropped.
#pragma once

#include "server/sim/stores/animals.h"
#include "server/sim/stores/paths.h"

// Ticks between decisions. A hunter decides in the tick, or the round, in which its wait ends and it reacts.
enum { PATROL_WAIT = 12, CHASE_WAIT = 3 };

#define HUNT_FIELDS(X)                                                       \
    X(uint32_t, handle, )                                                    \
    X(uint32_t, quarry, ) /* a handle, or NONE */                            \
    X(uint64_t, quarry_id, )                                                 \
    X(uint64_t, until_tick, ) /* when a chase, frenzy or rest ends */        \
    X(uint64_t, kill_tick, )                                                 \
    X(uint32_t, quick_kills, )                                               \
    X(uint32_t, favourite, ) /* the id of the species that it last caught */ \
    X(vec2, home, )          /* the middle of its territory */               \
    X(vec2, drive, )         /* the force it wants */                        \
    X(float, haste, )        /* as a multiple of its cruising speed */

typedef struct {
    HUNT_FIELDS(SAVED_MEMBER)
    course way;
} hunt;

// A decision that a hunter has made as if it were the first to decide.
typedef struct {
    uint32_t relied_on; // the row of the one animal, beside itself, whose death would have changed it
    uint8_t mood;
    bool needs_turn; // it would strike or plan a path, so nothing is decided
    bool spreads_danger;
} draft_decision;

typedef struct {
    hunt *items;
    uint32_t count, capacity;
    // Scratch: the rows of all living hunters, and of those that decide in this tick, with a count for each block.
    uint32_t *rows, *block_counts, row_count;
    uint32_t *deciding, *deciding_counts, deciding_count;
    // By place among those that decide.
    draft_decision *drafts;
    hunt *before_drafts;
} hunt_store;

void hunts_create(hunt_store *self, uint32_t capacity, uint32_t row_capacity);
void hunts_destroy(hunt_store *self);

// Returns its index. There must be room.
uint32_t hunt_begin(hunt_store *self, uint32_t handle, vec2 home);
// The last hunt takes its index, and that hunter's life is told.
void hunt_end(hunt_store *self, life *lives, uint32_t index);
