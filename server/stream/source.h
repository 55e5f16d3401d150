// The line between the two halves of the stream. shared/ encodes a world once for everybody; viewer/ gathers each
// viewer's frame from what is declared here, and never sees a world. relay/ carries it to another machine.
#pragma once

#include "protocol/frame/coarse.h"
#include "protocol/frame/notices.h"
#include "protocol/frame/tile.h"

// Finished msgpack, which a frame copies as it is.
typedef struct {
    buffer bytes;
    uint64_t version; // changes with the bytes; 0 until there are any
} encoded;

// A tile's key and one bin, as they stand in a frame's `tiles`. A tile's versions are never reused.
typedef struct {
    encoded encoded;
    uint64_t follows; // the version that a delta builds on; 0 for a keyframe
} tile_piece;

enum { WHOLE_SEA_TEXTS = NOTICE_COUNT + COARSE_PARTS + LOOK_SLOTS };

// What is known of the whole sea.
typedef struct {
    uint64_t tick;
    float width, height;
    union {
        struct {
            encoded notices[NOTICE_COUNT], coarse[COARSE_PARTS]; // each a key and its value
            encoded species[LOOK_SLOTS];
        };
        encoded texts[WHOLE_SEA_TEXTS];
    };
    uint64_t species_version; // changes with any of `species`
    uint32_t columns, rows;   // of tiles at level 0
    uint32_t *crowds;         // the animals in each of those, row by row, a second or two ago
} whole_sea;

typedef struct {
    const whole_sea *whole_sea;
    void *context;
    // The tile's newest delta, or just its newest version if it has none. Asking keeps the tile up to date.
    // Like the next two, it returns NULL while it has nothing, and what it returns holds until the next update.
    const tile_piece *(*latest)(void *context, tile_key key);
    const tile_piece *(*keyframe)(void *context, tile_key key);
    // The key `debug` and its value. This one holds only until the next call. `asker` tells viewers apart.
    const buffer *(*debug)(void *context, uint32_t asker, rect area);
} tile_source;

// How many updates pass between two encodings of a tile.
static inline uint32_t tile_period(tile_key key) {
    switch (tile_layer_of(key)) {
    case TILE_NEAR: return 1;
    case TILE_MIDDLE: return 4;
    case TILE_FAR: return tile_level_of(key) < 2 ? 20 : 40;
    default: return tile_level_of(key) < 2 ? 2 : 10;
    }
}
