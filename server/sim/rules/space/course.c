#include "server/sim/rules/space/course.h"

#include "server/sim/world.h"

#include <string.h>

static const float guide_distance = 55;          // units that the guide keeps ahead of the body
static const float lost_distance = 275;          // units from the guide at which the body plans afresh
static const float sideways_damping = 0.5f;      // of the pull, for each unit a tick across it
enum { QUICKEST_POLL = 18, SLOWEST_POLL = 600 }; // ticks

void course_plan(sim_world *world, course *self, vec2 from, vec2 goal) {
    path found = {0};
    if (navigator_plan(world->paths.planner, from, goal, &found) != PATH_FOUND) found.count = 0;
    *self = (course){.goal = goal,
                     .guide = from,
                     .poll_tick = world->tick + QUICKEST_POLL,
                     .poll_ticks = QUICKEST_POLL,
                     .map_version = world->paths.version,
                     .count = (uint8_t)min_u(found.count, SIM_PATH_POINTS)};
    memcpy(self->points, found.points, self->count * sizeof(vec2));
}

static bool is_open(const navigator *planner, const course *self, vec2 position) {
    if (!navigator_leg_is_open(planner, position, self->guide)) return false;
    vec2 from = self->guide;
    for (uint32_t i = self->next; i < self->count; from = self->points[i++])
        if (!navigator_leg_is_open(planner, from, self->points[i])) return false;
    return true;
}

// Whether the course still serves. It is polled less often the longer it has.
static bool holds(const sim_world *world, course *self, vec2 position) {
    float stretch = vec2_distance(position, self->guide);
    bool ran_out = self->next >= self->count && stretch < guide_distance && vec2_distance(self->guide, self->goal) > 1;
    // After a long chase, the way back to the guide is no better than a fresh way to the goal.
    if (ran_out || stretch > lost_distance) return false;
    if (world->tick < self->poll_tick && self->map_version == world->paths.version) return true;
    if (!is_open(world->paths.planner, self, position)) return false;
    self->map_version = world->paths.version;
    self->poll_ticks = min_u(2 * self->poll_ticks, SLOWEST_POLL);
    self->poll_tick = world->tick + self->poll_ticks;
    return true;
}

static void advance_guide(course *self, float distance) {
    while (distance > 0 && self->next < self->count) {
        vec2 leg = vec2_sub(self->points[self->next], self->guide);
        self->guide = vec2_add(self->guide, vec2_limit(leg, distance));
        distance -= vec2_length(leg);
        self->next += distance >= 0;
    }
}

static vec2 pull_along(course *self, vec2 position, vec2 velocity) {
    advance_guide(self, guide_distance - vec2_distance(position, self->guide));
    vec2 pull = vec2_with_length(vec2_sub(self->guide, position), 1);
    vec2 sideways = vec2_add_scaled(velocity, pull, -vec2_dot(velocity, pull));
    return vec2_limit(vec2_add_scaled(pull, sideways, -sideways_damping), 1);
}

bool course_try_to_follow(const sim_world *world, course *self, vec2 position, vec2 velocity, vec2 *pull) {
    if (self->count > 0 && !holds(world, self, position)) return false;
    *pull = self->count > 0 ? pull_along(self, position, velocity) : (vec2){0};
    return true;
}

vec2 course_follow(sim_world *world, course *self, vec2 position, vec2 velocity) {
    vec2 pull;
    if (course_try_to_follow(world, self, position, velocity, &pull)) return pull;
    course_plan(world, self, position, self->goal);
    return pull_along(self, position, velocity);
}
