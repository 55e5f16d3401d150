// The tiles that anybody watches. Each is encoded when first asked for in an update, and shared by all who ask.
#pragma once

#include "server/stream/shared/lookout.h"
#include "server/stream/source.h"

typedef struct shared_tile shared_tile;

// A zeroed one needs only its lookout.
typedef struct {
    lookout *lookout;
    shared_tile **grids[TILE_LAYERS][TILE_LEVELS]; // row by row, each made when first needed
    shared_tile *living;                           // a list
    uint32_t count;
    uint32_t columns, rows; // at level 0
    uint64_t update, tick;
    uint64_t moment; // changes whenever the world does
    uint64_t newest_version, encodings;
    buffer bits, scratch;
} shared_tiles;

// Forgets every tile. They are made again when asked for.
void shared_tiles_clear(shared_tiles *self);
// Starts an update, and forgets the tiles that nobody has asked for lately.
void shared_tiles_begin(shared_tiles *self, const sim_summary *world);

// As in tile_source. The key is that of a tile within the sea.
const tile_piece *shared_tiles_latest(shared_tiles *self, tile_key key);
const tile_piece *shared_tiles_keyframe(shared_tiles *self, tile_key key);
