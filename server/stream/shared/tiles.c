#include "server/stream/shared/tiles.h"

#include "common/memory.h"
#include "common/random.h"
#include "protocol/frame/record.h"
#include "server/stream/shared/far_tile.h"
#include "server/stream/stream.h"

#include <stdlib.h>

enum { IDLE_UPDATES = 64 };

struct shared_tile {
    tile_key key;
    uint16_t tick;   // the low bits of the tick that it shows
    uint64_t asked;  // the update in which it was last asked for
    uint64_t due;    // the update from which it is to be encoded again
    uint64_t moment; // of the world, when it was last encoded
    tile_piece latest, keyframe;
    roster rosters[ROSTER_MAX_PER_TILE];
    shared_tile *next;
};

static shared_tile **place_of(shared_tiles *self, tile_key key) {
    uint32_t level = tile_level_of(key);
    size_t columns = (self->columns >> level) + 1, rows = (self->rows >> level) + 1;
    shared_tile ***grid = &self->grids[tile_layer_of(key)][level];
    if (!*grid) *grid = memory_zeroed(columns * rows, sizeof(shared_tile *));
    return &(*grid)[tile_row_of(key) * columns + tile_column_of(key)];
}

static void forget_tiles(shared_tiles *self, uint64_t asked_before) {
    for (shared_tile **link = &self->living; *link;) {
        shared_tile *tile = *link;
        if (tile->asked >= asked_before) {
            link = &tile->next;
            continue;
        }
        *link = tile->next;
        *place_of(self, tile->key) = NULL;
        self->count--;
        for (uint32_t i = 0; i < ROSTER_MAX_PER_TILE; i++) roster_free(&tile->rosters[i]);
        buffer_free(&tile->latest.encoded.bytes);
        buffer_free(&tile->keyframe.encoded.bytes);
        free(tile);
    }
}

void shared_tiles_clear(shared_tiles *self) {
    forget_tiles(self, UINT64_MAX);
    for (uint32_t layer = 0; layer < TILE_LAYERS; layer++) {
        for (uint32_t level = 0; level < TILE_LEVELS; level++) {
            free(self->grids[layer][level]);
            self->grids[layer][level] = NULL;
        }
    }
    buffer_free(&self->bits);
    buffer_free(&self->scratch);
}

void shared_tiles_begin(shared_tiles *self, const sim_summary *world) {
    self->update++;
    self->tick = world->tick;
    self->moment = world->tick + world->inputs;
    self->columns = (uint32_t)(world->width / TILE_BASE_SIZE);
    self->rows = (uint32_t)(world->height / TILE_BASE_SIZE);
    if (self->update % IDLE_UPDATES == 0) forget_tiles(self, self->update - IDLE_UPDATES);
}

static bit_writer begin_piece(shared_tiles *self, bool keyframe, uint16_t tick) {
    self->bits.size = 0;
    bit_writer out = {.out = &self->bits};
    bits_write(&out, keyframe, 1);
    bits_write(&out, tick, TILE_TICK_BITS);
    return out;
}

static void finish_piece(bit_writer *out, tile_key key, uint64_t version, tile_piece *piece) {
    bits_finish(out);
    piece->encoded.version = version;
    piece->encoded.bytes.size = 0;
    msgpack_packer packer = record_packer(&piece->encoded.bytes);
    msgpack_pack_uint32(&packer, key);
    msgpack_pack_bin_with_body(&packer, out->out->bytes, out->out->size);
}

static void encode_clusters(shared_tiles *self, shared_tile *tile) {
    bit_writer out = begin_piece(self, true, (uint16_t)self->tick);
    far_tile_write(self->lookout, tile->key, &out);
    finish_piece(&out, tile->key, ++self->newest_version, &tile->keyframe);
    tile->latest.encoded.version = self->newest_version;
}

// A tile in which nothing changed keeps its version and its tick, and costs its viewers nothing.
static void encode_rosters(shared_tiles *self, shared_tile *tile) {
    uint16_t tick = (uint16_t)self->tick, elapsed = (uint16_t)(tick - tile->tick);
    uint64_t version = tile->latest.encoded.version;
    bit_writer out = begin_piece(self, false, tick);
    bool changed = !version;
    for (uint32_t i = 0; i < ROSTER_MAX_PER_TILE && tile->rosters[i].format; i++) {
        const roster *present = lookout_roster(self->lookout, tile->rosters[i].format, tile->key);
        changed |= roster_write_delta(&tile->rosters[i], present, elapsed, &self->scratch, &out);
    }
    if (!changed) return;
    tile->tick = tick;
    tile->latest.follows = version;
    if (version)
        finish_piece(&out, tile->key, ++self->newest_version, &tile->latest);
    else
        tile->latest.encoded.version = ++self->newest_version;
}

// Tiles of animals keep in step, so that a fish which crosses a border is in exactly one. The rest are staggered.
static uint64_t next_due(tile_key key, uint64_t update) {
    uint64_t period = tile_period(key), phase = tile_has_animals(key) ? 0 : random_scramble(key) % period;
    return update + period - (update + phase) % period;
}

static shared_tile *current_tile(shared_tiles *self, tile_key key) {
    shared_tile **place = place_of(self, key), *tile = *place;
    if (!tile) {
        tile = *place = memory_zeroed(1, sizeof *tile);
        *tile = (shared_tile){.key = key, .moment = self->moment - 1, .next = self->living};
        for (uint32_t i = 0; i < ROSTER_MAX_PER_TILE; i++) {
            tile->rosters[i].format = roster_format_at(tile_layer_of(key), i);
            tile->rosters[i].span = STREAM_TICKS_PER_UPDATE * tile_period(key);
        }
        self->living = tile;
        self->count++;
    }
    tile->asked = self->update;
    if (self->update >= tile->due && tile->moment != self->moment) {
        tile->due = next_due(key, self->update);
        tile->moment = self->moment;
        self->encodings++;
        (tile_layer_of(key) == TILE_FAR ? encode_clusters : encode_rosters)(self, tile);
    }
    return tile;
}

const tile_piece *shared_tiles_latest(shared_tiles *self, tile_key key) { return &current_tile(self, key)->latest; }

const tile_piece *shared_tiles_keyframe(shared_tiles *self, tile_key key) {
    shared_tile *tile = current_tile(self, key);
    if (tile->keyframe.encoded.version != tile->latest.encoded.version) {
        bit_writer out = begin_piece(self, true, tile->tick);
        for (uint32_t i = 0; i < ROSTER_MAX_PER_TILE && tile->rosters[i].format; i++)
            roster_write_keyframe(&tile->rosters[i], &out);
        finish_piece(&out, key, tile->latest.encoded.version, &tile->keyframe);
    }
    return &tile->keyframe;
}
