// Plans routes round obstacles, and keeps its map up to date a slice at a time while the old map still answers.
#pragma once

#include "common/maths.h"

typedef struct navigator navigator;

enum { ROUTE_MOST_POINTS = 12 };

// The turning points after the start, then the goal. A route with more turns holds its first ones: plan again there.
typedef struct {
    uint32_t count;
    vec2 points[ROUTE_MOST_POINTS];
} route;

typedef enum {
    ROUTE_FOUND,
    ROUTE_NONE,    // an end is inside an obstacle or outside the sea, or no water joins the two
    ROUTE_GAVE_UP, // the search reached its bound first
} route_outcome;

// Everything that decides a navigator's future. The lists belong to the navigator, and last until its next update.
typedef struct {
    const capsule *in_use, *pending;
    uint32_t in_use_count, pending_count;
    uint32_t slices_done; // 0 when no rebuild is under way, and then `pending` means nothing
} navigator_state;

// Starts with an empty sea. Routes keep `clearance` from obstacles, except on a short hop from or to a tight spot.
// Obstacles beyond the capacity are left out.
navigator *navigator_create(rect sea, float clearance, uint32_t obstacle_capacity);
void navigator_destroy(navigator *pilot);

// Call once a tick with the obstacles as they are. If they differ from the map's, a rebuild starts; one that is under
// way first finishes with the list it began with. Returns true when a new map took over: routes are then worth
// checking.
bool navigator_update(navigator *pilot, const capsule *obstacles, uint32_t count);

// Uses the navigator's scratch space, so only one thread may plan at a time. Earlier plans never affect the answer.
route_outcome navigator_plan(navigator *pilot, vec2 from, vec2 to, route *found);

// Whether the segment touches no obstacle of the map in use, clearance aside. Every leg of a fresh route passes.
bool navigator_leg_is_open(const navigator *pilot, vec2 from, vec2 to);

navigator_state navigator_save(const navigator *pilot);

// Builds the map at once. For a new world: (navigator_state){.in_use = rocks, .in_use_count = count}.
void navigator_restore(navigator *pilot, navigator_state state);
