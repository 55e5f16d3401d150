#include "server/sim/stores/paths.h"

#include "common/memory.h"

#include <stdlib.h>
#include <string.h>

static const float clearance = 24; // units between a path and an obstacle

void paths_create(path_map *map, vec2 size, uint32_t obstacle_capacity) {
    map->in_use = memory_zeroed(obstacle_capacity, sizeof *map->in_use);
    map->pending = memory_zeroed(obstacle_capacity, sizeof *map->pending);
    map->planner = navigator_create((rect){0, 0, size.x, size.y}, clearance, obstacle_capacity);
}

void paths_destroy(path_map *map) {
    free(map->in_use);
    free(map->pending);
    navigator_destroy(map->planner);
}

static void copy_state(path_map *map, navigator_state state) {
    map->slices_done = state.slices_done;
    map->in_use_count = state.in_use_count;
    map->pending_count = state.slices_done ? state.pending_count : 0;
    memcpy(map->in_use, state.in_use, map->in_use_count * sizeof(capsule));
    if (map->pending_count) memcpy(map->pending, state.pending, map->pending_count * sizeof(capsule));
}

void paths_resume(path_map *map) {
    navigator_restore(map->planner, (navigator_state){map->in_use, map->pending, map->in_use_count, map->pending_count,
                                                      map->slices_done});
}

void paths_begin(path_map *map, const capsule *obstacles, uint32_t count) {
    copy_state(map, (navigator_state){.in_use = obstacles, .in_use_count = count});
    paths_resume(map);
}

void paths_update(path_map *map, const capsule *obstacles, uint32_t count) {
    bool renewed = navigator_update(map->planner, obstacles, count);
    navigator_state state = navigator_save(map->planner);
    if (renewed || state.slices_done) copy_state(map, state);
    map->version += renewed;
}
