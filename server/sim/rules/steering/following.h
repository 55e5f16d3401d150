// How a leader and its school swim together. Each steers toward a velocity: a steady push would make the leader, who
// reacts on every tick, far faster than the rest.
#pragma once

#include "server/sim/rules/steering/senses.h"

// The share of the error in its velocity that it corrects in a tick. A follower holds its force for CALM_WAIT ticks.
static const float leader_gain = 0.25f, follower_gain = 0.05f;
static const float most_leader_force = 0.25f, most_follower_force = 0.2f; // units a tick per tick
static const float following_radius = 35; // units from the leader within which a follower only keeps up
static const float closing_rate = 0.03f, most_closing_speed = 2; // units a tick, the first for each unit beyond it

static const float following_devotion = 0.6f; // the share of its own slow urges that one which is led gives up

typedef struct {
    vec2 force;
    float speed; // that it wants; 0 for one that neither leads nor follows
} following;

static inline following steer_toward(const senses *self, vec2 velocity, float gain, float most_force) {
    return (following){vec2_limit(vec2_scale(vec2_sub(velocity, self->velocity), gain), most_force),
                       vec2_length(velocity)};
}

// It follows the nearest leader of its own species.
static inline following follow_leaders(const senses *self, uint32_t row) {
    if (!(self->alerts & ALERT_LEADER)) return (following){0};
    const leader_list *all = &self->world->leaders;
    const leader *nearest = NULL;
    float distance = FOLLOWING_RANGE;
    for (const leader *each = all->items; each < all->items + all->count; each++) {
        if (each->row == row) return steer_toward(self, each->wanted_velocity, leader_gain, most_leader_force);
        if (each->slot != self->slot || vec2_distance(each->position, self->position) > distance) continue;
        nearest = each;
        distance = vec2_distance(each->position, self->position);
    }
    if (!nearest) return (following){0};
    float closing = clamp_f((distance - following_radius) * closing_rate, 0, most_closing_speed);
    vec2 velocity =
        vec2_add(nearest->wanted_velocity, vec2_with_length(vec2_sub(nearest->position, self->position), closing));
    return steer_toward(self, velocity, follower_gain, most_follower_force);
}
