// What a viewer needs to draw and name a species, and its form on the wire.
#pragma once

#include "common/maths.h"

#include <msgpack.h>

enum { LOOK_SLOTS = 64, LOOK_GENES = 28, LOOK_NAME_SIZE = 96, LOOK_FATE_SIZE = 160, LOOK_RARITIES = 5 };

typedef struct {
    uint32_t id;                 // 0 for a slot that has not been described
    uint32_t parent_a, parent_b; // 0 where there is none
    uint8_t slot;
    uint8_t rarity;            // indexes look_rarity_names and look_rarity_colours
    uint8_t tier;              // trophic, 1 to 5; tiers 3 and up hunt
    uint8_t length;            // an adult's, in units
    uint8_t hue, saturation;   // of the body; 255 is 1
    uint8_t genes[LOOK_GENES]; // in the order of docs/protocol.md; 255 is 1
    char name[LOOK_NAME_SIZE]; // from the wire: clean it before it reaches a terminal
    uint64_t born_tick;
    vec2 birthplace;
    char fate[LOOK_FATE_SIZE]; // how it died out, or empty; from the wire too
    uint64_t arrived_tick;     // when it last came from the open ocean, or 0
    uint8_t by_visitor;        // 1 if a visitor designed it
} species_look;

extern const char *const look_rarity_names[LOOK_RARITIES];
extern const uint32_t look_rarity_colours[LOOK_RARITIES]; // 0xRRGGBB

void species_look_pack(const species_look *look, msgpack_packer *packer);
// Leaves `look` as it was if the map is not a sound one.
bool species_look_read(species_look *look, const msgpack_object *map);
