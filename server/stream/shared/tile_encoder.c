#include "server/stream/shared/tile_encoder.h"

#include "common/memory.h"
#include "common/random.h"
#include "server/stream/piece.h"
#include "server/stream/shared/far_tile.h"

void tile_encoder_free(tile_encoder *self) {
    world_reader_free(&self->world_reader);
    buffer_free(&self->bits);
    buffer_free(&self->scratch);
}

static void encode_clusters(tile_encoder *self, shared_tile *tile, const tile_time *now) {
    bit_writer out = piece_begin(&self->bits, true, (uint16_t)now->tick);
    far_tile_write(&self->world_reader, tile->entry.key, &out);
    bits_finish(&out);
    piece_wrap(&tile->keyframe, tile->entry.key, now->update, self->bits.bytes, self->bits.size);
    tile->latest.encoded.version = now->update;
}

// A tile in which nothing changed keeps its version and its tick, and costs its viewers nothing.
// Out of turn, its animals and its tick stay as they were, and so in step with its neighbours'.
static void encode_rosters(tile_encoder *self, shared_tile *tile, uint32_t square, const tile_time *now) {
    tile_key key = tile->entry.key;
    uint16_t tick = tile->hastened ? tile->tick : (uint16_t)now->tick, elapsed = (uint16_t)(tick - tile->tick);
    uint64_t version = tile->latest.encoded.version;
    bit_writer out = piece_begin(&self->bits, false, tick);
    bool changed = !version;
    for (uint32_t i = 0; i < ROSTER_MAX_PER_TILE && tile->rosters[i].format; i++) {
        roster *list = &tile->rosters[i];
        bool held_back = tile->hastened && list->format->kind == ROSTER_ANIMALS;
        const roster *present = held_back ? list : world_reader_roster(&self->world_reader, list->format, key, square);
        changed |= roster_write_delta(list, present, elapsed, &self->scratch, &out);
    }
    if (!changed) return;
    tile->tick = tick;
    tile->latest.follows = version;
    tile->latest.encoded.version = now->update;
    bits_finish(&out);
    if (version) piece_wrap(&tile->latest, key, now->update, self->bits.bytes, self->bits.size);
}

// Tiles of animals keep in step, so that a fish which crosses a border is in exactly one. The rest are staggered.
static uint64_t next_due(tile_key key, uint64_t update) {
    uint64_t period = tile_period(key), phase = tile_has_animals(key) ? 0 : random_scramble(key) % period;
    return update + period - (update + phase) % period;
}

// For a tile of animals, `square` is its place in the latest survey.
static void encode(tile_encoder *self, shared_tile *tile, uint32_t square, const tile_time *now) {
    tile->hastened = !tile_is_in_turn(tile, now);
    tile->fed = false;
    if (!tile->hastened) {
        tile->due = next_due(tile->entry.key, now->update);
        tile->moment = now->moment;
    }
    self->encodings++;
    if (tile_layer_of(tile->entry.key) == TILE_FAR)
        encode_clusters(self, tile, now);
    else
        encode_rosters(self, tile, square, now);
}

// The ticks since the last update have pushed it out of the cache.
PREFETCHER fetch_early(const shared_tile *tile) {
    __builtin_prefetch(tile->latest.encoded.bytes.bytes);
    for (uint32_t i = 0; i < ROSTER_MAX_PER_TILE; i++)
        memory_fetch_early(tile->rosters[i].members, tile->rosters[i].count * sizeof(roster_member));
}

void tile_encoder_run(tile_encoder *self, shared_tile *const *tiles, uint32_t count, const tile_time *now) {
    tile_key first = tiles[0]->entry.key, last = tiles[count - 1]->entry.key;
    self->world_reader.world = now->world;
    if (tile_has_animals(first))
        world_reader_survey(&self->world_reader, tile_area(first), tile_column_of(last) - tile_column_of(first) + 1);
    for (uint32_t i = 0; i < count; i++) {
        if (i + 1 < count) fetch_early(tiles[i + 1]);
        encode(self, tiles[i], tile_column_of(tiles[i]->entry.key) - tile_column_of(first), now);
    }
}

const tile_piece *tile_encoder_keyframe(tile_encoder *self, shared_tile *tile) {
    if (tile->keyframe.encoded.version != tile->latest.encoded.version) {
        piece_write_keyframe(&self->bits, tile->tick, tile->rosters);
        piece_wrap(&tile->keyframe, tile->entry.key, tile->latest.encoded.version, self->bits.bytes, self->bits.size);
    }
    return &tile->keyframe;
}
