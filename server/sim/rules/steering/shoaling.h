// What an animal makes of its kind a few hundred units round, through the kin map. This holds a great shoal together,
// and far from every viewer it is all that a fish knows of its companions.
#pragma once

#include "server/sim/rules/steering/senses.h"

// Densities, in members to a square unit.
static const float shoal_density = 1.0f / 500;    // at which a shoal neither closes nor spreads
static const float besieged_density = 1.0f / 280; // the same, under attack
static const float least_shoal_density = 1.0f / 15000;
static const float bed_density = 1.0f / 700;

// Forces, for each unit of distance but where it says otherwise.
static const float shoal_cohesion = 6.5e-4f, most_shoal_cohesion = 0.028f;
static const float shoal_alignment = 0.034f; // for a right angle, roughly
static const float stranger_repulsion = 4e-4f, most_stranger_repulsion = 0.028f;
static const float bed_spreading = 1.2e-4f, most_bed_spreading = 0.006f;

static inline vec2 shoal_with(const senses *self, kin_sample kin) {
    const sim_world *world = self->world;
    float room = max_f(-1, 1 - kin.density / mix_f(shoal_density, besieged_density, senses_siege(self)));
    vec2 closing = vec2_limit(vec2_scale(kin.offset, shoal_cohesion * room), most_shoal_cohesion);
    vec2 matching = vec2_scale(vec2_sub(vec2_with_length(kin.velocity, 1), self->heading), shoal_alignment);
    vec2 parting = vec2_limit(vec2_scale(kin.strangers, -stranger_repulsion / shoal_density), most_stranger_repulsion);
    // The settings count from their defaults.
    vec2 force =
        vec2_add_scaled(vec2_scale(closing, 2 * SETTING(world, cohesion)), matching, SETTING(world, alignment));
    force = vec2_add_scaled(force, parting, SETTING(world, separation) / 3);
    return vec2_scale(force, self->habits->shoaling * kin.density / (kin.density + least_shoal_density));
}

static inline vec2 spread_over_bed(const senses *self, kin_sample kin) {
    vec2 away = vec2_limit(vec2_scale(kin.offset, -bed_spreading * kin.density / bed_density), most_bed_spreading);
    return vec2_scale(away, SETTING(self->world, separation) / 3);
}

static inline vec2 kin_force(const senses *self) {
    if (!heeds_kin_map(self->habits)) return (vec2){0};
    kin_sample kin = kin_round(&self->world->kin, self->slot, self->position, self->world->tick);
    return self->habits->keeps_to_bed ? spread_over_bed(self, kin) : shoal_with(self, kin);
}
