#include "server/sim/routes/navigator.h"

#include "common/memory.h"
#include "server/sim/routes/route_search.h"

#include <stdlib.h>
#include <string.h>

// An obstacle takes some tens of nodes, so a rebuild takes some tens of ticks in a sea of any size.
enum { SLICE_BASE_NODES = 512, SLICE_NODES_PER_OBSTACLE = 2 };

struct navigator {
    obstacle_map in_use, pending;
    uint32_t slices_done;
    route_search *search;
};

navigator *navigator_create(rect sea, float clearance, uint32_t obstacle_capacity) {
    navigator *pilot = memory_zeroed(1, sizeof *pilot);
    obstacle_map_init(&pilot->in_use, sea, clearance, obstacle_capacity);
    obstacle_map_init(&pilot->pending, sea, clearance, obstacle_capacity);
    pilot->search = route_search_create(pilot->in_use.node_capacity);
    navigator_restore(pilot, (navigator_state){0});
    return pilot;
}

void navigator_destroy(navigator *pilot) {
    if (!pilot) return;
    obstacle_map_free(&pilot->in_use);
    obstacle_map_free(&pilot->pending);
    route_search_destroy(pilot->search);
    free(pilot);
}

static bool map_shows(const obstacle_map *map, const capsule *obstacles, uint32_t count) {
    count = min_u(count, map->obstacle_capacity);
    return count == map->obstacle_count &&
           (count == 0 || memcmp(map->obstacles, obstacles, count * sizeof *obstacles) == 0);
}

// Returns whether that was the last slice, in which case the new map has taken over.
static bool build_slice(navigator *pilot) {
    pilot->slices_done++;
    if (!obstacle_map_build(&pilot->pending,
                            SLICE_BASE_NODES + SLICE_NODES_PER_OBSTACLE * pilot->pending.obstacle_count))
        return false;
    obstacle_map retired = pilot->in_use;
    pilot->in_use = pilot->pending;
    pilot->pending = retired;
    pilot->slices_done = 0;
    return true;
}

bool navigator_update(navigator *pilot, const capsule *obstacles, uint32_t count) {
    if (pilot->slices_done == 0) {
        if (map_shows(&pilot->in_use, obstacles, count)) return false;
        obstacle_map_begin(&pilot->pending, obstacles, count);
    }
    return build_slice(pilot);
}

route_outcome navigator_plan(navigator *pilot, vec2 from, vec2 to, route *found) {
    return route_search_run(pilot->search, &pilot->in_use, from, to, found);
}

bool navigator_leg_is_open(const navigator *pilot, vec2 from, vec2 to) {
    return box_tree_line_is_clear(pilot->in_use.tree, from, to, 0.0f);
}

navigator_state navigator_save(const navigator *pilot) {
    return (navigator_state){
        .in_use = pilot->in_use.obstacles,
        .in_use_count = pilot->in_use.obstacle_count,
        .pending = pilot->pending.obstacles,
        .pending_count = pilot->slices_done > 0 ? pilot->pending.obstacle_count : 0,
        .slices_done = pilot->slices_done,
    };
}

void navigator_restore(navigator *pilot, navigator_state state) {
    obstacle_map_begin(&pilot->in_use, state.in_use, state.in_use_count);
    obstacle_map_build(&pilot->in_use, UINT32_MAX);
    pilot->slices_done = 0;
    if (state.slices_done == 0) return;
    obstacle_map_begin(&pilot->pending, state.pending, state.pending_count);
    while (pilot->slices_done < state.slices_done)
        if (build_slice(pilot)) return;
}
