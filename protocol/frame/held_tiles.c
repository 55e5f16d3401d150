#include "protocol/frame/held_tiles.h"

#include "common/memory.h"
#include "protocol/frame/clusters.h"

#include <stdlib.h>
#include <string.h>

// Where the key is, or belongs.
static size_t place_of(const held_tiles *self, tile_key key) {
    size_t low = 0, high = self->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (self->tiles[middle].key < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const held_tile *held_tiles_find(const held_tiles *self, tile_key key) {
    size_t place = place_of(self, key);
    return place < self->count && self->tiles[place].key == key ? &self->tiles[place] : NULL;
}

static void add_tile(held_tiles *self, tile_key key) {
    if (self->count == self->capacity) {
        self->capacity = 2 * self->capacity + 16;
        self->tiles = memory_resized(self->tiles, self->capacity, sizeof *self->tiles);
    }
    size_t place = place_of(self, key);
    held_tile *tile = &self->tiles[place];
    memmove(tile + 1, tile, (self->count++ - place) * sizeof *tile);
    *tile = (held_tile){.key = key};
    for (uint32_t i = 0; i < ROSTER_MAX_PER_TILE; i++)
        tile->rosters[i].format = roster_format_at(tile_layer_of(key), i);
}

static void free_tile(held_tile *tile) {
    for (uint32_t i = 0; i < ROSTER_MAX_PER_TILE; i++) roster_free(&tile->rosters[i]);
    buffer_free(&tile->clusters);
}

void held_tiles_drop(held_tiles *self, tile_key key) {
    if (!held_tiles_find(self, key)) return;
    size_t place = place_of(self, key);
    held_tile *tile = &self->tiles[place];
    free_tile(tile);
    memmove(tile, tile + 1, (--self->count - place) * sizeof *tile);
}

void held_tiles_free(held_tiles *self) {
    for (size_t i = 0; i < self->count; i++) free_tile(&self->tiles[i]);
    free(self->tiles);
    buffer *buffers[] = {&self->animals, &self->clusters, &self->food, &self->objects, &self->seen};
    for (size_t i = 0; i < COUNT_OF(buffers); i++) buffer_free(buffers[i]);
    *self = (held_tiles){0};
}

static bool read_piece(held_tile *tile, bool keyframe, bit_reader *in) {
    uint16_t tick = (uint16_t)bits_read(in, TILE_TICK_BITS), elapsed = (uint16_t)(tick - tile->tick);
    tile->tick = tick;
    if (tile_layer_of(tile->key) == TILE_FAR) {
        tile->clusters.size = 0;
        return keyframe && clusters_read_tile(&tile->clusters, tile->key, in);
    }
    for (uint32_t i = 0; i < ROSTER_MAX_PER_TILE && tile->rosters[i].format; i++) {
        roster *list = &tile->rosters[i];
        if (!(keyframe ? roster_read_keyframe(list, in) : roster_read_delta(list, elapsed, in))) return false;
    }
    return true;
}

bool held_tiles_apply(held_tiles *self, tile_key key, const uint8_t *bytes, size_t size) {
    bit_reader in = {.bytes = bytes, .size = size};
    bool keyframe = bits_read(&in, 1);
    if (!held_tiles_find(self, key)) {
        if (!keyframe) return false;
        add_tile(self, key);
    }
    if (read_piece(&self->tiles[place_of(self, key)], keyframe, &in)) return true;
    held_tiles_drop(self, key);
    return false;
}
