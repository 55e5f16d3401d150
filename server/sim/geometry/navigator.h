// Plans paths round obstacles, and keeps its map up to date a slice at a time while the old map still answers.
#pragma once

#include "server/sim/geometry/path.h"

typedef struct navigator navigator;

// Everything that decides a navigator's future. The lists belong to the navigator, and last until its next update.
typedef struct {
    const capsule *in_use, *pending;
    uint32_t in_use_count, pending_count;
    uint32_t slices_done; // 0 when no rebuild is under way, and then `pending` means nothing
} navigator_state;

// Starts with an empty sea. Paths keep `clearance` from obstacles, except on a short hop from or to a tight spot.
// Obstacles beyond the capacity are left out.
navigator *navigator_create(rect sea, float clearance, uint32_t obstacle_capacity);
void navigator_destroy(navigator *planner);

// Call once a tick with the obstacles as they are. If they differ from the map's, a rebuild starts; one that is under
// way first finishes with the list it began with. Returns true when a new map took over: paths are then worth
// checking.
bool navigator_update(navigator *planner, const capsule *obstacles, uint32_t count);

// Uses the navigator's scratch space, so only one thread may plan at a time. Earlier plans never affect the answer.
path_outcome navigator_plan(navigator *planner, vec2 from, vec2 to, path *found);

// Whether the segment touches no obstacle of the map in use, clearance aside. Every leg of a fresh path passes.
bool navigator_leg_is_open(const navigator *planner, vec2 from, vec2 to);

navigator_state navigator_save(const navigator *planner);

// Builds the map at once. For a new world: (navigator_state){.in_use = rocks, .in_use_count = count}.
void navigator_restore(navigator *planner, navigator_state state);
