// The remembered forces of force_list.h, each at a weight of 1, in units a tick per tick.
// For scale: cohesion in a school is about 0.015.
#pragma once

#include "server/sim/steering/senses.h"

static inline vec2 force_flight(const senses *self) { return vec2_limit(vec2_scale(self->alarm, 7), 0.35f); }

// Steers the velocity toward the food, rather than only pulling, so that it does not circle what it cannot turn onto.
static inline vec2 force_foraging(const senses *self) {
    if (!senses_food(self) || senses_alarmed(self)) return (vec2){0};
    vec2 turn = vec2_add_scaled(vec2_with_length(self->food_offset, 1), self->heading, -0.5f);
    return vec2_scale(turn, 0.03f + 0.05f * self->hunger);
}

static inline vec2 force_current(const senses *self) { return vec2_scale(self->water.flow, 0.025f); }

static inline vec2 avoid(const senses *self, const reach_index *index) {
    reach_list listed = reach_index_at(index, self->position);
    vec2 ahead = vec2_add_scaled(self->position, self->heading, 22), force = {0};
    for (uint32_t i = 0; i < listed.count; i++) {
        capsule shape = listed.entries[i].shape;
        float closeness = 1 - capsule_distance(shape, ahead) / (SCENERY_REACH - 22);
        if (closeness <= 0) continue;
        vec2 out = vec2_with_length(vec2_sub(self->position, capsule_spine_point(shape, self->position)), 1);
        vec2 along = vec2_perpendicular(out);
        float onward = copysignf(max_f(0, -vec2_dot(self->heading, out)), vec2_dot(self->heading, along));
        // A net is hard to see.
        float notice = shape.radius < 3 ? 0.25f : 1;
        force = vec2_add_scaled(force, vec2_add_scaled(out, along, onward), 0.09f * notice * min_f(closeness, 1.5f));
    }
    return force;
}

static inline vec2 force_obstacles(const senses *self) {
    vec2 force = {0};
    if (self->near & NEAR_SOLID) force = avoid(self, &self->world->scenery.solids);
    if ((self->near & NEAR_REFUGE) && self->hunts) force = vec2_add(force, avoid(self, &self->world->scenery.refuges));
    return vec2_limit(force, 0.2f);
}

static inline vec2 slope_of(const senses *self, sim_layer layer, float scale) {
    return (vec2){self->slope_x[layer] * scale, self->slope_y[layer] * scale};
}

// The coarser the tier, the more of the steering is left to the field.
static inline float field_gain(const senses *self) { return 1 + 0.25f * self->coarseness; }

static inline vec2 force_attraction(const senses *self) {
    const life *own = self->life;
    float appetite = self->hunts ? 0 : 0.25f + self->hunger;
    vec2 pull = slope_of(self, SIM_LAYER_FOOD, 0.5f * appetite);
    if (self->hunts) pull = slope_of(self, SIM_LAYER_KIN, 0.4f * self->hunger);
    bool lonely = self->species->defence == SIM_DEFENCE_SCHOOLING && (*self->potential)[SIM_LAYER_KIN] < 3;
    if (lonely) pull = vec2_add(pull, slope_of(self, SIM_LAYER_KIN, 0.15f));
    if (senses_alarmed(self)) pull = vec2_add(pull, slope_of(self, SIM_LAYER_REFUGE, 2));
    if (own->stage == STAGE_SEEKING) pull = vec2_add(pull, slope_of(self, SIM_LAYER_SPAWNING, 1));
    if (self->species->diet == SIM_DIET_FILTER_FEEDER) pull = vec2_add(pull, slope_of(self, SIM_LAYER_CURRENT, 2));
    if (life_trait(own, SIM_TRAIT_TEMPERATURE) > self->water.celsius)
        pull = vec2_add(pull, slope_of(self, SIM_LAYER_TEMPERATURE, 0.5f));
    pull = vec2_limit(pull, 2.5f);
    // Within a band about its own depth, it goes where it likes.
    float too_deep = (*self->potential)[SIM_LAYER_DEPTH] - life_trait(own, SIM_TRAIT_DEPTH);
    pull.y -= clamp_f(4 * (too_deep - clamp_f(too_deep, -0.24f, 0.24f)), -0.6f, 0.6f);
    return vec2_scale(pull, 0.012f * field_gain(self));
}

// Danger is negative, so away from it is uphill.
static inline vec2 force_repulsion(const senses *self) {
    if (self->hunts || life_is_desperate(self->life)) return (vec2){0};
    return vec2_scale(vec2_limit(slope_of(self, SIM_LAYER_DANGER, 0.2f), 3), 0.012f * field_gain(self));
}

static inline vec2 force_temperature(const senses *self) {
    float too_cold = life_trait(self->life, SIM_TRAIT_TEMPERATURE) - self->water.celsius;
    float tolerance = life_trait(self->life, SIM_TRAIT_TOLERANCE) + 0.5f;
    float discomfort = clamp_f(too_cold - clamp_f(too_cold, -tolerance, tolerance), -4, 4);
    return vec2_scale(vec2_limit(vec2_scale(self->water.warmer, 3), 1), 0.004f * discomfort);
}

static inline vec2 force_courtship(const senses *self) {
    if (!self->life->suitor) return (vec2){0};
    return vec2_scale(vec2_from_turns((float)(self->life->suitor - 1) / 254), 0.03f);
}

static inline vec2 force_vortex(const senses *self) {
    if (!(self->near & NEAR_ZONE)) return (vec2){0};
    const scenery *things = &self->world->scenery;
    reach_list zones = reach_index_at(&things->zones, self->position);
    vec2 force = {0};
    for (uint32_t i = 0; i < zones.count; i++) {
        const object *zone = &things->objects[zones.entries[i].item];
        if (zone->kind != SIM_OBJECT_VORTEX) continue;
        vec2 offset = vec2_sub(zone->shape.a, self->position), inward = vec2_with_length(offset, 1);
        float reach = vec2_length(offset) / zone->shape.radius, grip = clamp_f(3 * (1 - reach), 0, 1) * zone->level;
        // The eye stays clear, so that the catch circles instead of piling up.
        vec2 swirl = vec2_add_scaled(vec2_scale(inward, min_f(0.5f, 2 * reach - 0.5f)), vec2_perpendicular(inward), -1);
        force = vec2_add_scaled(force, swirl, 0.14f * grip);
    }
    return force;
}
