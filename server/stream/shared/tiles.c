#include "server/stream/shared/tiles.h"

#include "common/random.h"
#include "server/stream/piece.h"
#include "server/stream/shared/far_tile.h"
#include "server/stream/stream.h"

enum { IDLE_UPDATES = 64 };

typedef struct {
    tile_entry entry;
    uint64_t due;    // the update from which it is to be encoded again
    uint64_t moment; // of the world, when it was last encoded
    tile_piece latest, keyframe;
    uint16_t tick; // the low bits of the tick that it shows
    roster rosters[ROSTER_MAX_PER_TILE];
} shared_tile;

static void release_tile(void *kept) {
    shared_tile *tile = kept;
    for (uint32_t i = 0; i < ROSTER_MAX_PER_TILE; i++) roster_free(&tile->rosters[i]);
    buffer_free(&tile->latest.encoded.bytes);
    buffer_free(&tile->keyframe.encoded.bytes);
}

void shared_tiles_clear(shared_tiles *self) {
    tile_table_clear(&self->table, release_tile);
    buffer_free(&self->bits);
    buffer_free(&self->scratch);
}

void shared_tiles_begin(shared_tiles *self, const sim_summary *world) {
    self->update++;
    self->tick = world->tick;
    self->moment = world->tick + world->inputs;
    if (self->update % IDLE_UPDATES == 0) tile_table_forget(&self->table, self->update - IDLE_UPDATES, release_tile);
}

static void encode_clusters(shared_tiles *self, shared_tile *tile) {
    bit_writer out = piece_begin(&self->bits, true, (uint16_t)self->tick);
    far_tile_write(self->lookout, tile->entry.key, &out);
    bits_finish(&out);
    piece_wrap(&tile->keyframe, tile->entry.key, ++self->newest_version, self->bits.bytes, self->bits.size);
    tile->latest.encoded.version = self->newest_version;
}

// A tile in which nothing changed keeps its version and its tick, and costs its viewers nothing.
static void encode_rosters(shared_tiles *self, shared_tile *tile) {
    uint16_t tick = (uint16_t)self->tick, elapsed = (uint16_t)(tick - tile->tick);
    uint64_t version = tile->latest.encoded.version;
    bit_writer out = piece_begin(&self->bits, false, tick);
    bool changed = !version;
    for (uint32_t i = 0; i < ROSTER_MAX_PER_TILE && tile->rosters[i].format; i++) {
        const roster *present = lookout_roster(self->lookout, tile->rosters[i].format, tile->entry.key);
        changed |= roster_write_delta(&tile->rosters[i], present, elapsed, &self->scratch, &out);
    }
    if (!changed) return;
    tile->tick = tick;
    tile->latest.follows = version;
    tile->latest.encoded.version = ++self->newest_version;
    bits_finish(&out);
    if (version) piece_wrap(&tile->latest, tile->entry.key, self->newest_version, self->bits.bytes, self->bits.size);
}

// Tiles of animals keep in step, so that a fish which crosses a border is in exactly one. The rest are staggered.
static uint64_t next_due(tile_key key, uint64_t update) {
    uint64_t period = tile_period(key), phase = tile_has_animals(key) ? 0 : random_scramble(key) % period;
    return update + period - (update + phase) % period;
}

static shared_tile *current_tile(shared_tiles *self, tile_key key) {
    shared_tile *tile = tile_table_find(&self->table, key);
    if (!tile) {
        tile = tile_table_add(&self->table, key, sizeof *tile);
        tile->moment = self->moment - 1;
        for (uint32_t i = 0; i < ROSTER_MAX_PER_TILE; i++) {
            tile->rosters[i].format = roster_format_at(tile_layer_of(key), i);
            tile->rosters[i].span = STREAM_TICKS_PER_UPDATE * tile_period(key);
        }
    }
    tile->entry.asked = self->update;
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
        piece_write_keyframe(&self->bits, tile->tick, tile->rosters);
        piece_wrap(&tile->keyframe, key, tile->latest.encoded.version, self->bits.bytes, self->bits.size);
    }
    return &tile->keyframe;
}
