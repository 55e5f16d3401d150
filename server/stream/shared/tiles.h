// The tiles that anybody watches. Each is encoded at most once in an update, and shared by all who ask.
#pragma once

#include "common/thread_pool.h"
#include "server/stream/shared/tile_encoder.h"

#include <stdatomic.h>

enum { SHARED_TILES_MOST_THREADS = 8 };

// A zeroed one is ready for use.
typedef struct {
    thread_pool *pool; // optional
    tile_table table;
    tile_time now;
    tile_encoder encoders[SHARED_TILES_MOST_THREADS];

    // What the threads share out at the start of an update:
    buffer due;      // shared_tile *
    buffer run_ends; // uint32_t: where each run ends in `due`
    atomic_uint next_run;
} shared_tiles;

// Forgets every tile. They are made again when asked for.
void shared_tiles_clear(shared_tiles *self);
// Starts an update: encodes the tiles that are being watched, and forgets those that nobody has asked for lately.
void shared_tiles_begin(shared_tiles *self, const sim_world *world, const sim_summary *summary);
// As stream_note_food.
void shared_tiles_note_food(shared_tiles *self, vec2 position);

// As in tile_source. The key is that of a tile within the sea.
const tile_piece *shared_tiles_latest(shared_tiles *self, tile_key key);
const tile_piece *shared_tiles_keyframe(shared_tiles *self, tile_key key);

uint64_t shared_tiles_encodings(const shared_tiles *self);
