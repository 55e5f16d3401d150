// How an animal answers its neighbours until its next reaction: its formation, bent by its traits, mood and detail.
#pragma once

#include "server/sim/rules/steering/senses.h"

// Factors on the forces, but for `flank`, which is in units.
typedef struct {
    float separation, alignment, cohesion, follow, flank, orbit;
} flocking_weights;

static const flocking_weights plain_weights = {1, 1, 1, 0, 0, 0};
static const flocking_weights formations[SIM_FORMATION_COUNT] = {
    [SIM_FORMATION_LOOSE] = {.separation = 1.3f, .alignment = 0.7f, .cohesion = 0.25f},
    [SIM_FORMATION_SCHOOL] = {.separation = 1.2f, .alignment = 1.9f, .cohesion = 0.8f},
    [SIM_FORMATION_V] = {.separation = 0.9f, .alignment = 1.9f, .cohesion = 0.3f, .follow = 2.9f, .flank = 11},
    [SIM_FORMATION_FILE] = {.separation = 0.4f, .alignment = 1, .cohesion = 0.2f, .follow = 2.6f},
    [SIM_FORMATION_MILL] = {.separation = 0.8f, .alignment = 0.5f, .cohesion = 2.3f, .orbit = 0.65f},
    [SIM_FORMATION_BALL] = {.separation = 1, .alignment = 1.6f, .cohesion = 1.9f},
};

static inline uint8_t style_byte(float factor) { return (uint8_t)clamp_f(factor * STYLE_ONE + 0.5f, 0, 255); }

static const float most_hunger_in_a_mill = 0.7f;

// A mill goes nowhere, so the hungry leave it.
static inline sim_formation formation_of(const senses *self) {
    uint8_t formation = self->species->formation;
    return formation == SIM_FORMATION_MILL && self->hunger > most_hunger_in_a_mill ? SIM_FORMATION_SCHOOL : formation;
}

static const flocking_weights besieged_weights = {.separation = 0.9f, .alignment = 1.9f, .cohesion = 2};

static inline flocking_weights mix_weights(flocking_weights from, flocking_weights to, float share) {
    return (flocking_weights){mix_f(from.separation, to.separation, share),
                              mix_f(from.alignment, to.alignment, share),
                              mix_f(from.cohesion, to.cohesion, share),
                              mix_f(from.follow, to.follow, share),
                              from.flank,
                              mix_f(from.orbit, to.orbit, share)};
}

static inline flocking_weights calm_weights(const senses *self) {
    const flocking_weights *own = &formations[formation_of(self)];
    float weight = SETTING(self->world, formation), share = min_f(weight, 1);
    return (flocking_weights){mix_f(1, own->separation, share),
                              mix_f(1, own->alignment, share),
                              mix_f(1, own->cohesion, share),
                              own->follow * weight,
                              own->flank,
                              own->orbit * weight};
}

// A fright breaks a formation. Those that shoal close into a ball, as soon as an attack is near.
static inline flocking_weights weights_of(const senses *self, sim_mood mood) {
    float siege = mood == SIM_MOOD_AFRAID ? 1 : senses_siege(self);
    return mix_weights(mood == SIM_MOOD_AFRAID ? plain_weights : calm_weights(self), besieged_weights,
                       siege * self->habits->shoaling * min_f(SETTING(self->world, formation), 1));
}

static inline void set_style(const senses *self, animal_columns *hot, uint32_t row, sim_mood mood) {
    const life *own = self->life;
    flocking_weights way = weights_of(self, mood);
    bool attacking = sim_mood_is_attack(mood);
    float heed = max_f(0, 1 - self->coarseness), company = attacking ? 0 : heed;
    float agility = life_trait(own, SIM_TRAIT_FORCE) * (attacking ? SETTING(self->world, chase_boost) : 1);
    hot->style[row] = (animal_style){
        .separation = style_byte(company * way.separation * life_trait(own, SIM_TRAIT_SEPARATION)),
        .alignment = style_byte(company * way.alignment * life_trait(own, SIM_TRAIT_ALIGNMENT)),
        .cohesion = style_byte(company * way.cohesion * life_trait(own, SIM_TRAIT_COHESION)),
        .agility = style_byte(agility),
    };
    float sight_behind = square_f(sine_of_turns((life_trait(own, SIM_TRAIT_FIELD_OF_VIEW) - 0.5f) / 2));
    if (way.orbit > 0) sight_behind = 1; // one that strays from a mill has it dead astern
    hot->form[row] =
        (animal_form){.follow = style_byte(company * way.follow),
                      .flank = (uint8_t)way.flank,
                      .orbit = style_byte(company * way.orbit),
                      .rear_sight = heed > 0 ? (uint8_t)mix_f(1, REAR_SIGHT_ALL, sight_behind) : REAR_SIGHT_COARSE};
}
