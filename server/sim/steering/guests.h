// What reaches into the steering from outside: pointers that scare, viewers' foci, and leaders that schools follow.
#pragma once

#include "server/sim/routes/course.h"

enum { MOST_POINTERS = 64, MOST_LEADERS = 48 };

#define POINTER_FIELDS(X)   \
    X(uint64_t, end_tick, ) \
    X(vec2, position, )     \
    X(float, radius, )      \
    X(uint32_t, actor, )
SAVED_STRUCT(pointer, POINTER_FIELDS);

#define LEADER_FIELDS(X)    \
    X(uint64_t, end_tick, ) \
    X(uint64_t, id, )       \
    X(uint32_t, handle, )   \
    X(uint32_t, actor, )    \
    X(vec2, direction, )    \
    X(uint8_t, migrating, ) /* follows its course rather than a visitor */

typedef struct {
    LEADER_FIELDS(SAVED_MEMBER)
    course way;
    // Worked out afresh each tick.
    uint32_t row, slot;
    vec2 position, school_pull;
} leader;

typedef struct {
    pointer scares[MOST_POINTERS], foci[MOST_POINTERS];
    leader leaders[MOST_LEADERS];
    uint32_t scare_count, focus_count, leader_count;
} guests;

enum { FOLLOWING_RANGE = 260, SCARE_RANGE = 100 };

// Each replaces the actor's earlier one. In a full list, the one nearest its end gives way.
void guests_scare(sim_world *world, uint32_t actor, vec2 position);
void guests_focus(sim_world *world, uint32_t actor, vec2 position, float radius);

// The row of the nearest fish that is free to lead, or NONE.
uint32_t guests_find_leader(const sim_world *world, vec2 position, float range);
// The actor's leader, or NONE.
uint32_t guests_leader_of(const sim_world *world, uint32_t actor);
// The list must have room.
leader *guests_add_leader(sim_world *world, uint32_t row, float seconds);
void guests_release(sim_world *world, uint32_t actor);

// In the timers phase.
void guests_expire(sim_world *world);
// In the flocking phase, before anyone reacts: guides the leaders, and marks the alerts.
void guests_step(sim_world *world);
