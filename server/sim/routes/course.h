// Following a planned route. The body is tied by a spring to a guide point that runs along the route, so it can be
// pushed off and find its way back.
#pragma once

#include "server/sim/api/view.h"
#include "server/sim/routes/navigator.h"
#include "server/sim/state/saved.h"

#define COURSE_FIELDS(X)                                                      \
    X(vec2, points, [SIM_ROUTE_POINTS])                                       \
    X(vec2, goal, )                                                           \
    X(vec2, guide, )                                                          \
    X(uint64_t, poll_tick, )  /* when it next checks for new obstacles */     \
    X(uint32_t, poll_ticks, ) /* the wait, which doubles while all is well */ \
    X(uint32_t, map_version, )                                                \
    X(uint8_t, count, ) /* of points; 0 for no course */                      \
    X(uint8_t, next, )  /* the point that the guide is making for */
SAVED_STRUCT(course, COURSE_FIELDS);

#define ROUTE_MAP_FIELDS(X) \
    X(uint32_t, version, )  \
    X(uint32_t, slices_done, )

// The navigator, and a copy of the values that it can be rebuilt from.
typedef struct {
    ROUTE_MAP_FIELDS(SAVED_MEMBER)
    capsule *in_use, *pending;
    uint32_t in_use_count, pending_count;
    navigator *pilot;
} route_map;

void routes_create(sim_world *world);
void routes_destroy(sim_world *world);
// Maps a new world's scenery at once.
void routes_begin(sim_world *world);
// Rebuilds the navigator from the saved copy.
void routes_resume(sim_world *world);
void routes_step(sim_world *world);

// Leaves no course if there is no way there.
void course_plan(sim_world *world, course *self, vec2 from, vec2 goal);
// Moves the guide on, replans if need be, and returns the spring's pull, at most 1 long.
vec2 course_follow(sim_world *world, course *self, vec2 position, vec2 velocity);

static inline bool course_is_under_way(const course *self, vec2 position, float reach) {
    return self->count > 0 && vec2_distance(position, self->goal) > reach;
}
