#include "server/sim/rules/steering/leading.h"

#include "server/sim/rules/space/course.h"
#include "server/sim/world.h"

static const float leading_haste = 0.5f;                 // added to its cruising speed, as a share, at a full steer
static const float waits_from = 30, waits_fully_at = 90; // units that its school's centroid lags behind
static const float waiting_speed = 0.4f;                 // the share of its speed that it then keeps
static const float arrival_distance = 60;                // units from the end of a course
enum { MOST_FOLLOWERS_SAMPLED = 256 };

// From the leader to the centroid of its kind round it.
static vec2 school_offset(const sim_world *world, const leader *self) {
    const animal_store *animals = &world->animals;
    vec2 sum = {0};
    float count = 1;
    for (animal_walk near = animals_sampled(animals, self->position, FOLLOWING_RANGE, MOST_FOLLOWERS_SAMPLED, 0);
         animals_next(&near);) {
        if (animals->hot.status[near.row].slot != self->slot) continue;
        sum = vec2_add(sum, near.offset);
        count++;
    }
    return vec2_scale(sum, 1 / count);
}

// It waits for a school that lags. With no direction, it holds its heading.
static vec2 wanted_velocity(const sim_world *world, const leader *self) {
    float steer = vec2_length(self->direction);
    vec2 heading = vec2_with_length(steer > 0 ? self->direction : animal_velocity(&world->animals, self->row), 1);
    float lag = -vec2_dot(school_offset(world, self), heading);
    float waiting = clamp_f((lag - waits_from) / (waits_fully_at - waits_from), 0, 1);
    float cruise = life_trait(animal_life(&world->animals, self->row), SIM_TRAIT_SPEED) * SETTING(world, pace);
    return vec2_scale(heading, cruise * (1 + leading_haste * steer) * mix_f(1, waiting_speed, waiting));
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
    self->wanted_velocity = wanted_velocity(world, self);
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
