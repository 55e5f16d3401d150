// What holds a great shoal together: each member heeds its kind a few hundred units round, through the kin map.
// Far from every viewer, it is all that a fish knows of its companions.
#pragma once

#include "server/sim/rules/steering/senses.h"

static const float shoal_density = 1.0f / 440;                      // members in a square unit, at which it neither closes nor spreads
static const float fewest_kin = 6.0f / 88000;                       // the density below which there is little to join
static const float shoal_alignment = 0.012f, shoal_cohesion = 3.2e-4f; // for a unit a tick, and for a unit of distance
static const float most_shoal_cohesion = 0.016f;

// At weights of 1 for alignment, and of its default for cohesion.
static inline vec2 shoaling_force(const senses *self) {
    const sim_world *world = self->world;
    kin_sample kin = kin_round(&world->kin, self->slot, self->position, world->tick);
    float room = max_f(-1, 1 - kin.density / shoal_density);
    vec2 closing = vec2_limit(vec2_scale(kin.offset, shoal_cohesion * room), most_shoal_cohesion);
    vec2 matching = vec2_scale(vec2_sub(vec2_with_length(kin.velocity, 1), self->heading), shoal_alignment);
    vec2 force = vec2_add_scaled(vec2_scale(closing, 2 * SETTING(world, cohesion)), matching, SETTING(world, alignment));
    return vec2_scale(force, self->habits->shoaling * kin.density / (kin.density + fewest_kin));
}
