#include "server/sim/routes/course.h"

#include "common/memory.h"
#include "server/sim/world.h"

#include <stdlib.h>
#include <string.h>

static const float clearance = 24, lead = 55;
enum { QUICKEST_POLL = 18, SLOWEST_POLL = 600 };

void routes_create(sim_world *world) {
    route_map *map = &world->routes;
    map->in_use = memory_zeroed(world->scenery.capacity, sizeof *map->in_use);
    map->pending = memory_zeroed(world->scenery.capacity, sizeof *map->pending);
    map->pilot = navigator_create(world_area(world, 0), clearance, world->scenery.capacity);
}

void routes_destroy(sim_world *world) {
    free(world->routes.in_use);
    free(world->routes.pending);
    navigator_destroy(world->routes.pilot);
}

static void copy_state(route_map *map, navigator_state state) {
    map->slices_done = state.slices_done;
    map->in_use_count = state.in_use_count;
    map->pending_count = state.slices_done ? state.pending_count : 0;
    memcpy(map->in_use, state.in_use, map->in_use_count * sizeof(capsule));
    if (map->pending_count) memcpy(map->pending, state.pending, map->pending_count * sizeof(capsule));
}

void routes_resume(sim_world *world) {
    route_map *map = &world->routes;
    navigator_restore(map->pilot, (navigator_state){map->in_use, map->pending, map->in_use_count, map->pending_count,
                                                    map->slices_done});
}

void routes_begin(sim_world *world) {
    const scenery *things = &world->scenery;
    copy_state(&world->routes, (navigator_state){.in_use = things->barriers, .in_use_count = things->barrier_count});
    routes_resume(world);
}

void routes_step(sim_world *world) {
    route_map *map = &world->routes;
    bool renewed = navigator_update(map->pilot, world->scenery.barriers, world->scenery.barrier_count);
    navigator_state state = navigator_save(map->pilot);
    if (renewed || state.slices_done) copy_state(map, state);
    map->version += renewed;
}

void course_plan(sim_world *world, course *self, vec2 from, vec2 goal) {
    route found = {0};
    if (navigator_plan(world->routes.pilot, from, goal, &found) != ROUTE_FOUND) found.count = 0;
    *self = (course){.goal = goal,
                     .guide = from,
                     .poll_tick = world->tick + QUICKEST_POLL,
                     .poll_ticks = QUICKEST_POLL,
                     .map_version = world->routes.version,
                     .count = (uint8_t)min_u(found.count, SIM_ROUTE_POINTS)};
    memcpy(self->points, found.points, self->count * sizeof(vec2));
}

static bool is_open(const navigator *pilot, const course *self, vec2 position) {
    if (!navigator_leg_is_open(pilot, position, self->guide)) return false;
    vec2 from = self->guide;
    for (uint32_t i = self->next; i < self->count; from = self->points[i++])
        if (!navigator_leg_is_open(pilot, from, self->points[i])) return false;
    return true;
}

static void poll(sim_world *world, course *self, vec2 position) {
    if (world->tick < self->poll_tick && self->map_version == world->routes.version) return;
    if (!is_open(world->routes.pilot, self, position)) {
        course_plan(world, self, position, self->goal);
        return;
    }
    self->map_version = world->routes.version;
    self->poll_ticks = min_u(2 * self->poll_ticks, SLOWEST_POLL);
    self->poll_tick = world->tick + self->poll_ticks;
}

static void advance_guide(course *self, float distance) {
    while (distance > 0 && self->next < self->count) {
        vec2 leg = vec2_sub(self->points[self->next], self->guide);
        self->guide = vec2_add(self->guide, vec2_limit(leg, distance));
        distance -= vec2_length(leg);
        self->next += distance >= 0;
    }
}

vec2 course_follow(sim_world *world, course *self, vec2 position, vec2 velocity) {
    if (self->count == 0) return (vec2){0};
    float stretch = vec2_distance(position, self->guide);
    bool ran_out = self->next >= self->count && stretch < lead && vec2_distance(self->guide, self->goal) > 1;
    // After a long chase, the way back to the guide is no better than a fresh way to the goal.
    if (ran_out || stretch > 5 * lead)
        course_plan(world, self, position, self->goal);
    else
        poll(world, self, position);
    advance_guide(self, lead - vec2_distance(position, self->guide));
    vec2 pull = vec2_with_length(vec2_sub(self->guide, position), 1);
    vec2 sideways = vec2_add_scaled(velocity, pull, -vec2_dot(velocity, pull));
    return vec2_limit(vec2_add_scaled(pull, sideways, -0.5f), 1);
}
