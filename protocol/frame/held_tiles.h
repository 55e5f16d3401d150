// The tiles that a decoder holds, and the scene that they add up to.
#pragma once

#include "protocol/frame/coarse.h"

typedef struct {
    tile_key key;
    uint16_t tick; // the low bits of the tick that it shows
    roster rosters[ROSTER_MAX_PER_TILE];
    buffer clusters; // scene_cluster, for a far tile
} held_tile;

// A zeroed one is empty and ready for use.
typedef struct {
    held_tile *tiles; // by key
    size_t count, capacity;
    buffer animals, clusters, food, objects, seen; // what held_tiles_gather last made
} held_tiles;

void held_tiles_free(held_tiles *self);
// Applies a keyframe or a delta. Fails for a delta to a tile that is not held, and for bits that no encoder wrote.
bool held_tiles_apply(held_tiles *self, tile_key key, const uint8_t *bytes, size_t size);
void held_tiles_drop(held_tiles *self, tile_key key);
// NULL if it is not held.
const held_tile *held_tiles_find(const held_tiles *self, tile_key key);

// Fills the scene's animals, clusters, food and objects as of its tick. They hold until the next call.
// Where `view` has no tile, `coarse` stands in. An empty view needs nothing.
void held_tiles_gather(held_tiles *self, const coarse_sea *coarse, rect view, scene *into);
