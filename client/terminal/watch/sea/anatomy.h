// The shape of a creature, from its species' genes.
#pragma once

#include "client/terminal/watch/screen/colour.h"
#include "protocol/frame/species_look.h"

typedef enum { PART_NONE, PART_BODY, PART_MARKING, PART_SHELL, PART_FIN, PART_EYE, PART_LAMP } body_part;

// Lengths are shares of the creature's own.
typedef struct {
    float genes[LOOK_GENES];
    float depth; // half the body's, at its thickest
    float rear;  // where the body ends and the tail or the arms begin
    float thickest;
    float thinnest; // the least half-width that still shows: half a pixel
    float beat;     // the phase of its swimming, in turns
    bool has_arms;
} anatomy;

anatomy anatomy_of(const species_look *look, float length_in_pixels, float beat);
// The snout is at (0.5, 0) and the tip of the tail at (-0.5, 0); y grows toward the belly. Nothing reaches further
// than ANATOMY_REACH from the middle.
body_part anatomy_part_at(const anatomy *self, vec2 point);
#define ANATOMY_REACH 0.68f

colour anatomy_accent(const species_look *look);
// How much of the accent a marking has.
float anatomy_contrast(const anatomy *self);
// A few characters, facing right, for terminals with no finer means. The longest that fits.
const char *anatomy_sprite(const species_look *look, int columns);
