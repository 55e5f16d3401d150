#include "server/sim/rules/steering/leading.h"

#include "server/sim/rules/space/course.h"
#include "server/sim/world.h"

static const float goal_distance = 80;    // units ahead of the leader that its school makes for
static const float arrival_distance = 60; // units from the end of a course
enum { MOST_FOLLOWERS_SAMPLED = 256 };

// Every follower is given the same pull, from the school's centroid to the leader's goal, so they keep their places
// instead of racing for the leader's line.
static vec2 school_pull(const sim_world *world, const leader *self) {
    const animal_store *animals = &world->animals;
    vec2 sum = {0};
    float count = 1;
    for (animal_walk near = animals_sampled(animals, self->position, FOLLOWING_RANGE, MOST_FOLLOWERS_SAMPLED, 0);
         animals_next(&near);) {
        if (animals->hot.status[near.row].slot != self->slot) continue;
        sum = vec2_add(sum, near.offset);
        count++;
    }
    vec2 goal = vec2_scale(self->direction, goal_distance);
    return vec2_limit(vec2_scale(vec2_add_scaled(goal, sum, -1 / count), 1 / goal_distance), 1);
}

// False once it has died, arrived or been let go.
static bool guide(sim_world *world, leader *self) {
    const animal_store *animals = &world->animals;
    self->row = animal_row_if_same(animals, self->handle, self->id);
    if (self->row == NONE || world->tick > self->end_tick) return false;
    self->slot = animals->hot.status[self->row].slot;
    self->position = animal_position(animals, self->row);
    if (course_is_under_way(&self->way, self->position, arrival_distance)) {
        self->direction = course_follow(world, &self->way, self->position, animal_velocity(animals, self->row));
    } else if (self->migrating) {
        return false;
    } else if (self->way.count > 0) {
        self->way = (course){0};
        self->direction = (vec2){0};
    }
    self->school_pull = school_pull(world, self);
    animals->hot.status[self->row].wait = 0;
    return true;
}

void leaders_guide(sim_world *world) {
    leader_list *leaders = &world->leaders;
    for (uint32_t i = leaders->count; i-- > 0;)
        if (!guide(world, &leaders->items[i])) leaders->items[i] = leaders->items[--leaders->count];
}

void alerts_renew(sim_world *world) {
    if (!round_is_at(&world->round, BEAT_HUNT)) alerts_clear_all_but_hunters(&world->alerts);
    for (uint32_t i = 0; i < world->leaders.count; i++)
        alerts_mark(&world->alerts, world->leaders.items[i].position, FOLLOWING_RANGE, ALERT_LEADER);
    for (uint32_t i = 0; i < world->scares.count; i++)
        alerts_mark(&world->alerts, world->scares.items[i].position, SCARE_RANGE, ALERT_POINTER);
}
