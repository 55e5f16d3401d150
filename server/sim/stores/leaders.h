// Fish that their schools follow: steered by a visitor, or migrating.
#pragma once

#include "server/sim/stores/animals.h"
#include "server/sim/stores/paths.h"

enum { MOST_LEADERS = 48, FOLLOWING_RANGE = 260 /* units */ };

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
    vec2 position;
    vec2 wanted_velocity; // its own, which its school matches
} leader;

typedef struct {
    leader items[MOST_LEADERS];
    uint32_t count;
} leader_list;

// The index of the actor's leader, or NONE.
uint32_t leaders_find(const leader_list *self, uint32_t actor);
// The row of the nearest fish that is free to lead, or NONE.
uint32_t leaders_nearest_candidate(const leader_list *self, const animal_store *animals, vec2 position, float range);
// The list must have room.
leader *leaders_add(leader_list *self, const animal_store *animals, uint32_t row, uint64_t end_tick);
void leaders_release(leader_list *self, uint32_t actor);
