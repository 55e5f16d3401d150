// The sea is cut into a fixed pyramid of square tiles, and each layer of it is encoded tile by tile.
#pragma once

#include "common/maths.h"

typedef enum {
    TILE_NEAR,    // every animal and piece of food, finely and often; level 0 only
    TILE_MIDDLE,  // the same, coarser and slower
    TILE_FAR,     // clusters by species
    TILE_SCENERY, // objects
    TILE_LAYERS,
} tile_layer;

enum {
    TILE_BASE_SIZE = 512, // units along a side at level 0; each level doubles it
    TILE_LEVELS = 16,
    TILE_KEY_LIMIT = TILE_LAYERS << 20,
    TILE_TICK_BITS = 16, // a piece carries this much of its tick
};

// Layer, level, row and column in 2, 4, 8 and 8 bits.
typedef uint32_t tile_key;

static inline tile_key tile_key_of(tile_layer layer, uint32_t level, uint32_t column, uint32_t row) {
    return (uint32_t)layer << 20 | level << 16 | row << 8 | column;
}

static inline tile_layer tile_layer_of(tile_key key) { return (tile_layer)(key >> 20); }
static inline uint32_t tile_level_of(tile_key key) { return key >> 16 & 15; }
static inline uint32_t tile_row_of(tile_key key) { return key >> 8 & 255; }
static inline uint32_t tile_column_of(tile_key key) { return key & 255; }
static inline float tile_size_at(uint32_t level) { return (float)((uint32_t)TILE_BASE_SIZE << level); }
static inline bool tile_has_animals(tile_key key) { return tile_layer_of(key) <= TILE_MIDDLE; }
// The middle tile for a near one, and the reverse.
static inline tile_key tile_twin(tile_key key) { return key ^ tile_key_of(TILE_MIDDLE, 0, 0, 0); }

static inline rect tile_area(tile_key key) {
    float size = tile_size_at(tile_level_of(key));
    float left = (float)tile_column_of(key) * size, top = (float)tile_row_of(key) * size;
    return (rect){left, top, left + size, top + size};
}

// The tile that holds `point`, or the nearest one.
static inline tile_key tile_at(tile_layer layer, uint32_t level, vec2 point) {
    float size = tile_size_at(level);
    return tile_key_of(layer, level, (uint32_t)clamp_f(point.x / size, 0, 255),
                       (uint32_t)clamp_f(point.y / size, 0, 255));
}
