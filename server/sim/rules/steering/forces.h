// The remembered forces of force_list.h, each at a weight of 1, in units a tick per tick.
// For scale: cohesion in a school is about 0.015.
#pragma once

#include "server/sim/rules/life/vitals.h"
#include "server/sim/rules/space/home.h"
#include "server/sim/rules/steering/senses.h"

static const float flight_gain = 7; // the force at one unit from what frightens it; it falls as 1 / distance
static const float most_flight = 0.35f;

static inline vec2 force_flight(const senses *self) {
    return vec2_limit(vec2_scale(self->alarm, flight_gain), most_flight);
}

static const float foraging_when_full = 0.03f, foraging_per_hunger = 0.05f;
static const float foraging_braking = 0.5f; // the share of its heading that it gives up

// Steers the velocity toward the food, rather than only pulling, so that it does not circle what it cannot turn onto.
static inline vec2 force_foraging(const senses *self) {
    if (!senses_food(self) || senses_alarmed(self)) return (vec2){0};
    vec2 turn = vec2_add_scaled(vec2_with_length(self->food_offset, 1), self->heading, -foraging_braking);
    return vec2_scale(turn, foraging_when_full + foraging_per_hunger * self->hunger);
}

static const float current_gain = 0.025f; // for a flow of one unit a tick

static inline vec2 force_current(const senses *self) { return vec2_scale(self->water.flow, current_gain); }

static const float look_ahead = 22;        // units
static const float avoidance_gain = 0.09f; // when the point that it looks at is on the obstacle's surface
static const float most_closeness = 1.5f;  // 1 is on the surface
static const float most_avoidance = 0.2f;
static const float thin_radius = 3;     // units. Anything thinner is a net, which is hard to see
static const float thin_notice = 0.25f; // of the usual force

static inline vec2 avoid(const senses *self, const reach_index *index) {
    reach_list listed = reach_index_at(index, self->position);
    vec2 ahead = vec2_add_scaled(self->position, self->heading, look_ahead), force = {0};
    for (uint32_t i = 0; i < listed.count; i++) {
        capsule shape = listed.entries[i].shape;
        float closeness = 1 - capsule_distance(shape, ahead) / (SCENERY_REACH - look_ahead);
        if (closeness <= 0) continue;
        vec2 out = vec2_with_length(vec2_sub(self->position, capsule_spine_point(shape, self->position)), 1);
        vec2 along = vec2_perpendicular(out);
        float onward = copysignf(max_f(0, -vec2_dot(self->heading, out)), vec2_dot(self->heading, along));
        float notice = shape.radius < thin_radius ? thin_notice : 1;
        force = vec2_add_scaled(force, vec2_add_scaled(out, along, onward),
                                avoidance_gain * notice * min_f(closeness, most_closeness));
    }
    return force;
}

static const float clinging_force = 0.09f;

// Toward the nearest solid, or down to find one.
static inline vec2 cling(const senses *self) {
    reach_list listed = reach_index_at(&self->world->scenery.solids, self->position);
    vec2 toward = {0, 1};
    float nearest = SCENERY_REACH;
    for (uint32_t i = 0; i < listed.count; i++) {
        float distance = capsule_distance(listed.entries[i].shape, self->position);
        if (distance >= nearest) continue;
        nearest = distance;
        toward = vec2_sub(capsule_spine_point(listed.entries[i].shape, self->position), self->position);
    }
    return vec2_with_length(toward, clinging_force);
}

static const float pecking_notice = 0.2f; // of the usual force, for one that has seen food, which may lie on a rock

static inline vec2 force_obstacles(const senses *self) {
    if (self->habits->walks) return cling(self);
    vec2 force = {0};
    if (self->near & NEAR_SOLID) force = avoid(self, &self->world->scenery.solids);
    if ((self->near & NEAR_REFUGE) && self->hunts) force = vec2_add(force, avoid(self, &self->world->scenery.refuges));
    return vec2_scale(vec2_limit(force, most_avoidance), senses_food(self) ? pecking_notice : 1);
}

// A slope is a layer's change across two cells of the potential field. Each weight turns one into a pull.
static const struct {
    float food, prey, company, refuge, spawning, current, warmth, danger;
} slope_weights = {.food = 0.5f,
                   .prey = 0.4f,
                   .company = 0.15f,
                   .refuge = 2,
                   .spawning = 1,
                   .current = 2,
                   .warmth = 0.5f,
                   .danger = 0.2f};
static const float force_per_pull = 0.012f, most_attraction = 2.5f, most_repulsion = 3; // the limits are pulls
static const float field_gain_per_tier = 0.25f;
static const float appetite_when_full = 0.25f; // hunger adds up to 1
static const float lonely_below = 3;           // in the kin layer
static const float pull_per_unit_astray = 0.006f, most_homing = 1.6f;
static const float bed_homing = 3;         // times that, for one that keeps to a bed, whose water is a thin layer
static const float homing_foresight = 140; // units ahead of itself that it minds
static const float bloom_pull = 9, most_bloom_pull = 0.7f; // for a change of 1 in density over four cells
static const float shoal_nose = 2;                         // cells farther that a shoal, with its many noses, smells
static const float bloom_hunger = 3;                       // it pulls in full from a third of the most hunger
static const float crowd_shyness = 0.08f;                  // of a hunter that is full

static inline vec2 slope_of(const senses *self, sim_layer layer, float scale) {
    return (vec2){self->slope_x[layer] * scale, self->slope_y[layer] * scale};
}

// The coarser the detail, the more of the steering is left to the field.
static inline float field_gain(const senses *self) { return 1 + field_gain_per_tier * self->coarseness; }

// Up the density of the plankton and krill that it likes.
static inline vec2 toward_blooms(const senses *self) {
    const bloom_field *blooms = &self->world->blooms;
    const float *liking = self->species->food_preference;
    float apart = (2 + shoal_nose * self->habits->shoaling) * blooms->layout.cell_size, scents[4];
    for (int side = 0; side < 4; side++) {
        vec2 step = {side < 2 ? apart : 0, side < 2 ? 0 : apart};
        drifting_food there =
            blooms->cells[grid_cell(&blooms->layout, vec2_add_scaled(self->position, step, side % 2 ? -1 : 1))];
        scents[side] = liking[SIM_FOOD_PLANKTON] * there.plankton + liking[SIM_FOOD_KRILL] * there.krill;
    }
    return vec2_limit(vec2_scale((vec2){scents[0] - scents[1], scents[2] - scents[3]}, bloom_pull), most_bloom_pull);
}

// In its own water, it goes where it likes.
static inline vec2 toward_home(const senses *self) {
    vec2 ahead = vec2_add_scaled(self->position, self->heading, self->habits->walks ? 0 : homing_foresight);
    float depth = life_trait(self->life, SIM_TRAIT_DEPTH);
    vec2 home = home_water_near(self->world, self->slot, depth, ahead);
    vec2 pull = vec2_limit(vec2_scale(vec2_sub(home, ahead), pull_per_unit_astray), most_homing);
    return vec2_scale(pull, self->habits->keeps_to_bed && !self->habits->walks ? bed_homing : 1);
}

static inline vec2 force_attraction(const senses *self) {
    const life *own = self->life;
    float appetite = self->hunts ? 0 : appetite_when_full + self->hunger;
    vec2 pull = slope_of(self, SIM_LAYER_FOOD, slope_weights.food * appetite);
    if (self->hunts) pull = slope_of(self, SIM_LAYER_KIN, slope_weights.prey * self->hunger - crowd_shyness);
    if (!self->hunts && !self->habits->keeps_to_bed)
        pull = vec2_add_scaled(pull, toward_blooms(self), min_f(1, bloom_hunger * self->hunger));
    bool lonely = self->species->defence == SIM_DEFENCE_SCHOOLING && (*self->potential)[SIM_LAYER_KIN] < lonely_below;
    if (lonely) pull = vec2_add(pull, slope_of(self, SIM_LAYER_KIN, slope_weights.company));
    if (senses_alarmed(self)) pull = vec2_add(pull, slope_of(self, SIM_LAYER_REFUGE, slope_weights.refuge));
    if (own->stage == STAGE_SEEKING) pull = vec2_add(pull, slope_of(self, SIM_LAYER_SPAWNING, slope_weights.spawning));
    if (self->species->diet == SIM_DIET_FILTER_FEEDER)
        pull = vec2_add(pull, slope_of(self, SIM_LAYER_CURRENT, slope_weights.current));
    if (life_trait(own, SIM_TRAIT_TEMPERATURE) > self->water.celsius)
        pull = vec2_add(pull, slope_of(self, SIM_LAYER_TEMPERATURE, slope_weights.warmth));
    pull = vec2_add(vec2_limit(pull, most_attraction), toward_home(self));
    return vec2_scale(pull, force_per_pull * field_gain(self));
}

static const float shoal_boldness = 0.75f; // the share of it that a shoal, which trusts in numbers, ignores

// Danger is negative, so away from it is uphill.
static inline vec2 force_repulsion(const senses *self) {
    if (self->hunts || life_is_desperate(self->life)) return (vec2){0};
    return vec2_scale(vec2_limit(slope_of(self, SIM_LAYER_DANGER, slope_weights.danger), most_repulsion),
                      force_per_pull * field_gain(self) * (1 - shoal_boldness * self->habits->shoaling));
}

static const float unnoticed_celsius = 0.5f; // beyond its tolerance
static const float most_discomfort = 4;      // Celsius
static const float force_per_celsius = 0.004f;
static const float gradient_gain = 3; // a third of a degree across a cell shows the way in full

static inline vec2 force_temperature(const senses *self) {
    float too_cold = life_trait(self->life, SIM_TRAIT_TEMPERATURE) - self->water.celsius;
    float tolerance = life_trait(self->life, SIM_TRAIT_TOLERANCE) + unnoticed_celsius;
    float discomfort = clamp_f(too_cold - clamp_f(too_cold, -tolerance, tolerance), -most_discomfort, most_discomfort);
    return vec2_scale(vec2_limit(vec2_scale(self->water.warmer, gradient_gain), 1), force_per_celsius * discomfort);
}

static const float courtship_force = 0.03f;

static inline vec2 force_courtship(const senses *self) {
    if (!self->life->suitor) return (vec2){0};
    return vec2_scale(vec2_from_turns((float)(self->life->suitor - 1) / 254), courtship_force);
}

static const float vortex_force = 0.14f;     // round its centre
static const float vortex_rim_steepness = 3; // the force fades over the outer third
static const float most_inward_share = 0.5f; // of that force; as much is outward at the very centre

static inline vec2 force_vortex(const senses *self) {
    if (!(self->near & NEAR_ZONE)) return (vec2){0};
    const scenery *things = &self->world->scenery;
    reach_list zones = reach_index_at(&things->zones, self->position);
    vec2 force = {0};
    for (uint32_t i = 0; i < zones.count; i++) {
        const object *zone = &things->objects[zones.entries[i].item];
        if (zone->kind != SIM_OBJECT_VORTEX) continue;
        vec2 offset = vec2_sub(zone->shape.a, self->position), inward = vec2_with_length(offset, 1);
        float reach = vec2_length(offset) / zone->shape.radius,
              grip = clamp_f(vortex_rim_steepness * (1 - reach), 0, 1) * zone->level;
        // The eye stays clear, so that the catch circles instead of piling up.
        vec2 swirl = vec2_add_scaled(vec2_scale(inward, min_f(most_inward_share, 2 * reach - most_inward_share)),
                                     vec2_perpendicular(inward), -1);
        force = vec2_add_scaled(force, swirl, vortex_force * grip);
    }
    return force;
}
