// A roster is a tile's list of one kind of thing: animals, food or objects. The encoder and every decoder hold the
// same quantised list in the same order, so a delta names a member by its place, and says nothing of one that is
// where its last two positions predict.
#pragma once

#include "protocol/frame/bits.h"
#include "protocol/frame/tile.h"

enum { ROSTER_MAX_FIELDS = 6, ROSTER_MAX_PER_TILE = 2 };

// The fields of each kind, in the order of the wire.
enum { ANIMAL_SLOT, ANIMAL_LENGTH, ANIMAL_TINT, ANIMAL_MOOD, ANIMAL_FIELDS };
enum { FOOD_KIND, FOOD_BITES, FOOD_FIELDS };
enum { OBJECT_KIND, OBJECT_LEVEL, OBJECT_DX, OBJECT_DY, OBJECT_RADIUS, OBJECT_FIELDS };

enum {
    ANIMAL_TINT_STEP = 16,
    OBJECT_LEVEL_TOP = 63,
    OBJECT_REACH_BIAS = 16384, // added to dx and dy
    OBJECT_RADIUS_STEPS = 2,   // to a unit
};

typedef enum { ROSTER_ANIMALS, ROSTER_FOOD, ROSTER_OBJECTS } roster_kind;

typedef struct {
    roster_kind kind;
    float step; // units
    uint32_t position_bits;
    float bias;  // how far the origin of positions lies above and to the left of the sea's; 0 for the tile's own
    bool coasts; // members are predicted to keep their velocity, and not their place
    uint32_t field_count;
    uint8_t field_bits[ROSTER_MAX_FIELDS];
} roster_format;

// The rosters of a layer's tiles, in the order of the wire. NULL past the last.
const roster_format *roster_format_at(tile_layer layer, uint32_t index);

typedef struct {
    uint32_t id;
    int32_t x, y;   // in steps from the origin
    int32_t dx, dy; // steps moved in the roster's `span`
    uint16_t fields[ROSTER_MAX_FIELDS];
} roster_member;

// A roster that is zeroed but for its format is empty and ready for use.
typedef struct {
    const roster_format *format;
    roster_member *members;
    uint32_t count, capacity;
    uint32_t span; // ticks between the last two positions
} roster;

void roster_reserve(roster *self, uint32_t count);
void roster_free(roster *self);

vec2 roster_origin(const roster_format *format, tile_key tile);
// The middle of the member's step.
vec2 roster_position(const roster *self, vec2 origin, const roster_member *member);
vec2 roster_velocity(const roster *self, const roster_member *member);

// The codec's own parameters, which both directions share.
enum { ROSTER_SPAN_BITS = 16, ROSTER_K_BITS = 4, ROSTER_ID_WIDTH_BITS = 5, ROSTER_VELOCITY_K = 3 };

// The Rice parameter of the gaps between `chosen` places out of `count`.
static inline uint32_t roster_gap_k(uint32_t chosen, uint32_t count) {
    return min_u(bits_width(count / chosen / 2), 24);
}

// A move of `steps` in `from` ticks, continued for `to` ticks. Halves round up.
int32_t roster_rescale(int32_t steps, uint32_t from, uint32_t to);
// Restates the members' last moves for an update `elapsed` ticks on. Returns whether they coast in this update.
bool roster_begin_motion(roster *self, uint32_t elapsed);

// Writing. `present` lists what is in the tile now, in any order, each id once, with its own span. It may be
// the roster itself, if no ticks have elapsed.

void roster_write_keyframe(const roster *self, bit_writer *out);
// Brings `self` up to date, `elapsed` ticks after its last update, and writes the delta that does the same for a
// decoder. Returns false if that delta changes nothing. `scratch` is any buffer.
bool roster_write_delta(roster *self, const roster *present, uint32_t elapsed, buffer *scratch, bit_writer *out);

// Reading. Each returns false for bits that no encoder wrote, and leaves the roster safe to read and free.

bool roster_read_keyframe(roster *self, bit_reader *in);
bool roster_read_delta(roster *self, uint32_t elapsed, bit_reader *in);
