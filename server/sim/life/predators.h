// Phase 6: hunters patrol, chase, frenzy and rest. Their state is their mood. They decide before their prey react.
#pragma once

#include "server/sim/api/view.h"
#include "server/sim/routes/course.h"

// Ticks between decisions. A hunter decides in the tick, or the round, in which its wait ends and it reacts.
enum { PATROL_THOUGHT = 12, CHASE_THOUGHT = 3 };

#define HUNT_FIELDS(X)                                                \
    X(uint32_t, handle, )                                             \
    X(uint32_t, quarry, ) /* a handle, or NONE */                     \
    X(uint64_t, quarry_id, )                                          \
    X(uint64_t, until_tick, ) /* when a chase, frenzy or rest ends */ \
    X(uint64_t, kill_tick, )                                          \
    X(uint32_t, quick_kills, )                                        \
    X(vec2, home, )  /* the middle of its territory */                \
    X(vec2, drive, ) /* the force it wants */                         \
    X(float, pace, ) /* as a multiple of its cruising speed */

typedef struct {
    HUNT_FIELDS(SAVED_MEMBER)
    course way;
} hunt;

typedef struct {
    hunt *items;
    uint32_t count, capacity;
    // Scratch: the rows of all hunters, and of those that decide in this tick.
    uint32_t *rows, *block_counts, row_count;
    uint32_t *deciding;
} hunt_store;

void hunts_create(sim_world *world);
void hunts_destroy(sim_world *world);

// Returns its index.
uint32_t hunt_begin(sim_world *world, uint32_t handle, vec2 home);
void hunt_end(sim_world *world, uint32_t index);
void hunt_start_frenzy(sim_world *world, uint32_t row);

void predators_step(sim_world *world);
