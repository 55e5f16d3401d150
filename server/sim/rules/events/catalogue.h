// Every kind of event is one row of a table, over a few shared effects.
#pragma once

#include "server/sim/stores/events.h"

// The comments say what `what` and `amount` mean. Strength scales the amount.
typedef enum {
    EFFECT_NONE,
    // Once, at the start:
    EFFECT_HUNTERS,  // so many, of the living hunting species
    EFFECT_INVADERS, // so many, of the rarest living prey
    EFFECT_FEAST,    // what: a food; so many pieces
    EFFECT_OBJECTS,  // what: an object kind; so many, which go when the event ends
    EFFECT_MIGRATE,  // so many schools set out across the sea
    // Throughout:
    EFFECT_CONDITION, // what: a condition; the factor
    EFFECT_HEAT,      // degrees
    EFFECT_RISE,      // upward flow
    EFFECT_SWEEP,     // sideways flow
    EFFECT_RING,      // a spreading front that flings animals outward at this speed
    EFFECT_WAVE,      // a front that crosses the sea and carries them at this speed
    EFFECT_RAIN,      // what: a food; pieces a second
    EFFECT_SPOIL,     // the share of food lost a second
    EFFECT_HARM,      // what: a cause of death; the share of animals killed a second
    EFFECT_FEAR,      // danger in the potential field
    EFFECT_BOLTS,     // strikes a second
    EFFECT_SHAKE,     // the share of animals startled a second
    EFFECT_FRENZY,    // hunters are in one
} effect_kind;

typedef struct {
    effect_kind kind;
    uint8_t what;
    float amount;
} effect;

enum { EFFECTS_PER_EVENT = 3 };

typedef struct {
    sim_event_kind about;
    float radius; // of a local event, in a sea large enough
    float odds;   // that the director picks it, beside the others'
    effect effects[EFFECTS_PER_EVENT];
} event_def;

// NULL past the last. New kinds go last, because checkpoints hold the index.
const event_def *event_def_at(uint32_t kind);
