// What an animal notices when it reacts. Sensing changes nothing, so any thread may do it.
#pragma once

#include "server/sim/rules/life/vitals.h"
#include "server/sim/rules/space/detail.h"
#include "server/sim/world.h"

static const float night_sight = 0.8f, sight_per_daylight = 0.2f; // shares of its own
static const float fright_tie_break = 0.1f;                       // units along its heading
static const float least_grazed_level = 0.35f;                    // of a seaweed's full height
static const float pellet_appetite = 4;        // beside 1 for any other food: it goes twice as far for one
static const float averaged_field_tier = 1.5f; // the detail tier past which it steers by the field's average
static const float siege_danger = -4;          // in the potential field, at which a shoal is at its tightest
enum { MOST_HUNTERS_SEEN = 16, MOST_FOOD_SEEN = 24 };

typedef struct {
    const sim_world *world;
    const life *life;
    const sim_species *species;
    const habits *habits;
    uint32_t slot;
    bool hunts;
    uint8_t near;   // see scenery
    uint8_t alerts; // see alert_map
    vec2 position, velocity, heading;
    float sight, hunger;

    vec2 alarm;       // the sum of 1/distance from all that frightens it, pointing away
    vec2 food_offset; // to the best food in sight
    uint32_t food;    // that piece's index, or NONE
    uint32_t seaweed; // the object that it could graze instead, or NONE

    float coarseness; // its detail tier; only after sense_detail

    // Only after sense_ambience:
    water_sample water;
    const layers *potential; // its own cell
    layers slope_x, slope_y;
} senses;

static inline bool senses_alarmed(const senses *self) { return self->alarm.x != 0 || self->alarm.y != 0; }
static inline bool senses_food(const senses *self) { return self->food != NONE || self->seaweed != NONE; }

// From 0, in peace, to 1, near an attack.
static inline float senses_siege(const senses *self) {
    const potential_field *field = &self->world->potential;
    return clamp_f(field->cells[grid_cell(&field->layout, self->position)][SIM_LAYER_DANGER] / siege_danger, 0, 1);
}

static inline void take_fright(senses *self, vec2 source, float range) {
    vec2 away = vec2_sub(self->position, source);
    float squared = vec2_dot(away, away);
    float urgency = squared < range * range ? 1 / (squared + 1) : 0;
    // The heading decides when it is dead on top of the source.
    self->alarm = vec2_add_scaled(self->alarm, vec2_add_scaled(away, self->heading, fright_tie_break), urgency);
}

static inline void sense_hunters(senses *self) {
    const sim_world *world = self->world;
    for (grid_walk walk =
             grid_sample(&world->threats.index, rect_around(self->position, self->sight), MOST_HUNTERS_SEEN, 0);
         grid_next(&walk);) {
        const threat *hunter = &world->threats.items[walk.item];
        take_fright(self, hunter->position,
                    self->sight * hunter->range * (float)species_eats(&world->relations, hunter->slot, self->slot));
    }
    if ((self->near & NEAR_REFUGE) && scenery_shelters(&world->scenery, self->position)) self->alarm = (vec2){0};
}

static inline void sense_danger(senses *self) {
    const sim_world *world = self->world;
    if ((self->alerts & ALERT_HUNTER) && !self->hunts && !life_is_desperate(self->life)) sense_hunters(self);
    for (uint32_t i = 0; (self->alerts & ALERT_POINTER) && i < world->scares.count; i++)
        take_fright(self, world->scares.items[i].position, world->scares.items[i].radius);
    if (!(self->near & NEAR_ZONE)) return;
    reach_list zones = reach_index_at(&world->scenery.zones, self->position);
    for (uint32_t i = 0; i < zones.count; i++)
        if (world->scenery.objects[zones.entries[i].item].kind == SIM_OBJECT_FEAR_ZONE)
            take_fright(self, zones.entries[i].shape.a, zones.entries[i].shape.radius);
}

static inline void sense_seaweed(senses *self) {
    const scenery *things = &self->world->scenery;
    reach_list weeds = reach_index_at(&things->seaweed, self->position);
    float nearest = square_f(SCENERY_REACH);
    for (uint32_t i = 0; i < weeds.count; i++) {
        capsule grown = weeds.entries[i].shape;
        float level = things->objects[weeds.entries[i].item].level;
        grown.b = vec2_mix(grown.a, grown.b, level);
        vec2 offset = vec2_sub(capsule_spine_point(grown, self->position), self->position);
        if (level < least_grazed_level || vec2_dot(offset, offset) >= nearest) continue;
        nearest = vec2_dot(offset, offset);
        self->food_offset = offset;
        self->seaweed = weeds.entries[i].item;
    }
}

// The less it likes a food, the nearer that must be. Pellets are a treat that even a full fish takes.
static inline void sense_food(senses *self) {
    const food_store *store = &self->world->food;
    float best = 0, sight = min_f(self->sight, FOOD_SIGHT);
    for (grid_walk walk =
             grid_sample(&store->index, rect_around(self->position, sight), MOST_FOOD_SEEN, (uint32_t)self->life->id);
         grid_next(&walk);) {
        const food *piece = &store->items[walk.item];
        float liking = self->species->food_preference[piece->kind];
        float appetite = piece->kind == SIM_FOOD_PELLETS ? pellet_appetite : self->hunger > 0;
        float appeal = liking * appetite * square_f(sight) - vec2_distance_squared(piece->position, self->position);
        bool better = (appeal > best) & (piece->bites > 0);
        best = better ? appeal : best;
        self->food = better ? walk.item : self->food;
    }
    if (self->food == NONE) return;
    self->food_offset = vec2_sub(store->items[self->food].position, self->position);
    if (store->items[self->food].kind == SIM_FOOD_PELLETS) self->hunger = 1;
}

static inline bool sees_food(const sim_world *world, uint32_t row, bool hungry) {
    const animal_columns *hot = &world->animals.hot;
    uint32_t wanted = world->relations.foods[hot->status[row].slot] & (UINT8_MAX * hungry | 1 << SIM_FOOD_PELLETS);
    return world->food.in_sight[hot->cell[row]] & wanted;
}

static inline void sense_detail(senses *self, bool tiered) {
    self->coarseness = tiered ? detail_coarseness(self->world, self->position) : 0;
}

static inline void sense_ambience(senses *self) {
    const potential_field *field = &self->world->potential;
    const layers *cell = (self->coarseness > averaged_field_tier ? field->average : field->cells) +
                         grid_cell(&field->layout, self->position);
    self->potential = cell;
    self->slope_x = cell[1] - cell[-1];
    self->slope_y = cell[field->layout.columns] - *(cell - field->layout.columns);
    self->water = water_sample_at(&self->world->water, self->position);
}

// Itself and its cell. Then come sense_danger and sense_meals.
static inline void sense_self(senses *self, const sim_world *world, uint32_t row) {
    const animal_store *animals = &world->animals;
    self->world = world;
    self->life = animal_life(animals, row);
    self->slot = animals->hot.status[row].slot;
    self->species = &world->species[self->slot];
    self->habits = &world->relations.habits[self->slot];
    self->hunts = life_hunts(self->life);
    self->position = animal_position(animals, row);
    self->velocity = animal_velocity(animals, row);
    self->heading = vec2_with_length(self->velocity, 1);
    self->sight = life_trait(self->life, SIM_TRAIT_SIGHT) *
                  (night_sight + sight_per_daylight * world->events.conditions.daylight);
    self->hunger = life_hunger(self->life);
    self->near = world->scenery.near[animals->hot.cell[row]];
    self->alarm = self->food_offset = (vec2){0};
    self->food = self->seaweed = NONE;
    self->alerts = world->alerts.cells[animals->hot.cell[row]];
}

static inline void sense_meals(senses *self, uint32_t row) {
    if (sees_food(self->world, row, self->hunger > 0)) sense_food(self);
    if ((self->near & NEAR_SEAWEED) && self->species->diet == SIM_DIET_GRAZER && self->hunger > 0 && self->food == NONE)
        sense_seaweed(self);
}
