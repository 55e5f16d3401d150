// The tiles that anybody watches. Each is encoded when first asked for in an update, and shared by all who ask.
#pragma once

#include "server/stream/shared/lookout.h"
#include "server/stream/source.h"
#include "server/stream/tile_table.h"

// A zeroed one needs only its lookout.
typedef struct {
    lookout *lookout;
    tile_table table;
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
