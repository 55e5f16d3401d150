#include "server/sim/geometry/navigator.h"

#include "common/memory.h"
#include "server/sim/geometry/path_search.h"

#include <stdlib.h>
#include <string.h>

// An obstacle takes some tens of nodes, so a rebuild takes some tens of ticks in a sea of any size.
enum { SLICE_BASE_NODES = 512, SLICE_NODES_PER_OBSTACLE = 2 };

struct navigator {
    obstacle_map in_use, pending;
    uint32_t slices_done;
    path_search *search;
};

navigator *navigator_create(rect sea, float clearance, uint32_t obstacle_capacity) {
    navigator *planner = memory_zeroed(1, sizeof *planner);
    obstacle_map_init(&planner->in_use, sea, clearance, obstacle_capacity);
    obstacle_map_init(&planner->pending, sea, clearance, obstacle_capacity);
    planner->search = path_search_create(planner->in_use.node_capacity);
    navigator_restore(planner, (navigator_state){0});
    return planner;
}

void navigator_destroy(navigator *planner) {
    if (!planner) return;
    obstacle_map_free(&planner->in_use);
    obstacle_map_free(&planner->pending);
    path_search_destroy(planner->search);
    free(planner);
}

static bool map_shows(const obstacle_map *map, const capsule *obstacles, uint32_t count) {
    count = min_u(count, map->obstacle_capacity);
    return count == map->obstacle_count &&
           (count == 0 || memcmp(map->obstacles, obstacles, count * sizeof *obstacles) == 0);
}

// Returns whether that was the last slice, in which case the new map has taken over.
static bool build_slice(navigator *planner) {
    planner->slices_done++;
    if (!obstacle_map_build(&planner->pending,
                            SLICE_BASE_NODES + SLICE_NODES_PER_OBSTACLE * planner->pending.obstacle_count))
        return false;
    obstacle_map retired = planner->in_use;
    planner->in_use = planner->pending;
    planner->pending = retired;
    planner->slices_done = 0;
    return true;
}

bool navigator_update(navigator *planner, const capsule *obstacles, uint32_t count) {
    if (planner->slices_done == 0) {
        if (map_shows(&planner->in_use, obstacles, count)) return false;
        obstacle_map_begin(&planner->pending, obstacles, count);
    }
    return build_slice(planner);
}

path_outcome navigator_plan(navigator *planner, vec2 from, vec2 to, path *found) {
    return path_search_run(planner->search, &planner->in_use, from, to, found);
}

bool navigator_leg_is_open(const navigator *planner, vec2 from, vec2 to) {
    return box_tree_line_is_clear(planner->in_use.tree, from, to, 0.0f);
}

navigator_state navigator_save(const navigator *planner) {
    return (navigator_state){
        .in_use = planner->in_use.obstacles,
        .in_use_count = planner->in_use.obstacle_count,
        .pending = planner->pending.obstacles,
        .pending_count = planner->slices_done > 0 ? planner->pending.obstacle_count : 0,
        .slices_done = planner->slices_done,
    };
}

void navigator_restore(navigator *planner, navigator_state state) {
    obstacle_map_begin(&planner->in_use, state.in_use, state.in_use_count);
    obstacle_map_build(&planner->in_use, UINT32_MAX);
    planner->slices_done = 0;
    if (state.slices_done == 0) return;
    obstacle_map_begin(&planner->pending, state.pending, state.pending_count);
    while (planner->slices_done < state.slices_done)
        if (build_slice(planner)) return;
}
