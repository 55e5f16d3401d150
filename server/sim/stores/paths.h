// The map that paths are planned on, and the course that one animal follows along a path.
#pragma once

#include "server/sim/api/view.h"
#include "server/sim/geometry/navigator.h"
#include "server/sim/stores/saved.h"

#define COURSE_FIELDS(X)                                                      \
    X(vec2, points, [SIM_PATH_POINTS])                                        \
    X(vec2, goal, )                                                           \
    X(vec2, guide, )                                                          \
    X(uint64_t, poll_tick, )  /* when it next checks for new obstacles */     \
    X(uint32_t, poll_ticks, ) /* the wait, which doubles while all is well */ \
    X(uint32_t, map_version, )                                                \
    X(uint8_t, count, ) /* of points; 0 for no course */                      \
    X(uint8_t, next, )  /* the point that the guide is making for */
SAVED_STRUCT(course, COURSE_FIELDS);

#define PATH_MAP_FIELDS(X) \
    X(uint32_t, version, ) \
    X(uint32_t, slices_done, )

// The navigator, and a copy of the values that it can be rebuilt from.
typedef struct {
    PATH_MAP_FIELDS(SAVED_MEMBER)
    capsule *in_use, *pending;
    uint32_t in_use_count, pending_count;
    navigator *planner;
} path_map;

void paths_create(path_map *map, vec2 size, uint32_t obstacle_capacity);
void paths_destroy(path_map *map);
// Maps the obstacles at once, for a new world.
void paths_begin(path_map *map, const capsule *obstacles, uint32_t count);
// Rebuilds the navigator from the saved copy.
void paths_resume(path_map *map);
// Once a tick: brings the map a slice nearer to these obstacles.
void paths_update(path_map *map, const capsule *obstacles, uint32_t count);

static inline bool course_is_under_way(const course *self, vec2 position, float reach) {
    return self->count > 0 && vec2_distance(position, self->goal) > reach;
}
