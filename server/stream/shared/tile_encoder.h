// Brings shared tiles up to date with the world. Each thread that encodes has an encoder of its own.
#pragma once

#include "server/stream/shared/world_reader.h"
#include "server/stream/source.h"
#include "server/stream/tile_table.h"

typedef struct {
    tile_entry entry;
    uint64_t due;    // the update from which it is to be encoded again
    uint64_t moment; // of the world, when it was last encoded in its turn
    uint16_t tick;   // the low bits of the tick that it shows
    bool fed;        // food was dropped in it, which is not to wait for its turn
    bool hastened;   // its last encoding was out of turn
    tile_piece latest, keyframe;
    roster rosters[ROSTER_MAX_PER_TILE];
} shared_tile;

// An update, and the world as it stands in it.
typedef struct {
    const sim_world *world;
    uint64_t update, tick; // the update's number is the version of every tile that changes in it
    uint64_t moment;       // changes whenever the world does
} tile_time;

// A zeroed one is ready for use.
typedef struct {
    world_reader world_reader;
    buffer bits, scratch;
    uint64_t encodings;
} tile_encoder;

void tile_encoder_free(tile_encoder *self);

static inline bool tile_is_in_turn(const shared_tile *tile, const tile_time *now) {
    return now->update >= tile->due && tile->moment != now->moment;
}

static inline bool tile_needs_encoding(const shared_tile *tile, const tile_time *now) {
    return tile->fed || tile_is_in_turn(tile, now);
}

// Encodes one tile that needs it, or a run of them: near and middle ones of one row, from left to right with no
// column missing, over WORLD_READER_MOST_SQUARES columns at most.
void tile_encoder_run(tile_encoder *self, shared_tile *const *tiles, uint32_t count, const tile_time *now);
const tile_piece *tile_encoder_keyframe(tile_encoder *self, shared_tile *tile);
