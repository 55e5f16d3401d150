#include "server/stream/relay/mirror.h"

#include "common/memory.h"
#include "protocol/frame/held_tiles.h"
#include "server/stream/piece.h"
#include "server/stream/tile_table.h"

#include <stdlib.h>

enum {
    IDLE_UPDATES = 60,
    MOST_TILES_ACROSS = 256, // what a key can name
    DEBUG_ANSWERS = 64,
    DEBUG_QUESTIONS_PER_UPDATE = 2, // each costs the world's server a look at the water
    DEBUG_FRESH_UPDATES = 20,
};

typedef struct {
    tile_entry entry;
    tile_piece latest, keyframe; // the version of `latest` is 0 until a keyframe has come
    bool keyframe_ordered;
    held_tiles *decoded;
} mirrored_tile;

typedef struct {
    uint32_t asker;
    uint64_t stale_at; // an update
    buffer section;
} debug_answer;

struct mirror {
    tile_source source;
    whole_sea sea;
    uint64_t update;
    tile_table tiles;
    held_tiles decoded;
    buffer bits;

    mirror_debug_question *ask;
    void *context;
    uint32_t debug_questions; // in this update
    debug_answer debug[DEBUG_ANSWERS];
};

static mirrored_tile *wanted_tile(mirror *self, tile_key key) {
    mirrored_tile *tile = tile_table_find(&self->tiles, key);
    if (!tile) {
        tile = tile_table_add(&self->tiles, key, sizeof *tile);
        tile->decoded = &self->decoded;
    }
    tile->entry.asked = self->update;
    return tile->latest.encoded.version ? tile : NULL;
}

static void release_tile(void *kept) {
    mirrored_tile *tile = kept;
    held_tiles_drop(tile->decoded, tile->entry.key);
    buffer_free(&tile->latest.encoded.bytes);
    buffer_free(&tile->keyframe.encoded.bytes);
}

static const tile_piece *latest_piece(void *self, tile_key key) {
    const mirrored_tile *tile = wanted_tile(self, key);
    return tile ? &tile->latest : NULL;
}

static const tile_piece *keyframe_piece(void *context, tile_key key) {
    mirror *self = context;
    mirrored_tile *tile = wanted_tile(self, key);
    if (!tile) return NULL;
    if (tile->keyframe.encoded.version != tile->latest.encoded.version) {
        const held_tile *held = held_tiles_find(&self->decoded, key);
        piece_write_keyframe(&self->bits, held->tick, held->rosters);
        piece_wrap(&tile->keyframe, key, tile->latest.encoded.version, self->bits.bytes, self->bits.size);
    }
    return &tile->keyframe;
}

// A viewer that gets nothing asks again shortly, and by then its answer is here.
static const buffer *debug_section(void *context, uint32_t asker, rect area) {
    mirror *self = context;
    debug_answer *answer = &self->debug[asker % DEBUG_ANSWERS];
    if (answer->asker == asker && self->update < answer->stale_at) {
        answer->stale_at = 0;
        return &answer->section;
    }
    if (self->debug_questions++ < DEBUG_QUESTIONS_PER_UPDATE) self->ask(self->context, asker, area);
    return NULL;
}

void mirror_keep_debug(mirror *self, uint32_t asker, packet_bytes section) {
    debug_answer *answer = &self->debug[asker % DEBUG_ANSWERS];
    answer->asker = asker;
    answer->stale_at = self->update + DEBUG_FRESH_UPDATES;
    answer->section.size = 0;
    buffer_append(&answer->section, section.bytes, section.size);
}

mirror *mirror_create(mirror_debug_question *ask, void *context) {
    mirror *self = memory_zeroed(1, sizeof *self);
    self->source = (tile_source){&self->sea, self, latest_piece, keyframe_piece, debug_section};
    self->update = IDLE_UPDATES;
    self->ask = ask;
    self->context = context;
    return self;
}

void mirror_destroy(mirror *self) {
    if (!self) return;
    tile_table_clear(&self->tiles, release_tile);
    held_tiles_free(&self->decoded);
    for (uint32_t place = 0; place < WHOLE_SEA_TEXTS; place++) buffer_free(&self->sea.texts[place].bytes);
    for (uint32_t i = 0; i < DEBUG_ANSWERS; i++) buffer_free(&self->debug[i].section);
    buffer_free(&self->bits);
    free(self->sea.crowds);
    free(self);
}

static bool read_extent(whole_sea *sea, packet *update) {
    sea->width = packet_take_float(update);
    sea->height = packet_take_float(update);
    uint32_t columns = (uint32_t)packet_take_whole(update, MOST_TILES_ACROSS);
    uint32_t rows = (uint32_t)packet_take_whole(update, MOST_TILES_ACROSS);
    if (sea->width <= 0 || sea->width >= (float)columns * TILE_BASE_SIZE || sea->height <= 0 ||
        sea->height >= (float)rows * TILE_BASE_SIZE)
        return false;
    if (sea->crowds) return columns == sea->columns && rows == sea->rows;
    sea->columns = columns;
    sea->rows = rows;
    sea->crowds = memory_zeroed((size_t)columns * rows, sizeof *sea->crowds);
    return true;
}

static void read_texts(whole_sea *sea, packet *update) {
    for (uint64_t left = packet_take_whole(update, WHOLE_SEA_TEXTS); left > 0; left--) {
        uint64_t place = packet_take_whole(update, WHOLE_SEA_TEXTS - 1);
        encoded *text = &sea->texts[place];
        text->version = packet_take_whole(update, UINT64_MAX);
        packet_bytes bytes = packet_take_bytes(update);
        text->bytes.size = 0;
        buffer_append(&text->bytes, bytes.bytes, bytes.size);
        sea->species_version += place >= WHOLE_SEA_TEXTS - LOOK_SLOTS;
    }
}

static bool read_piece(mirror *self, packet *update) {
    uint64_t version = packet_take_whole(update, UINT64_MAX), follows = packet_take_whole(update, UINT64_MAX);
    tile_key key = (tile_key)packet_take_whole(update, TILE_KEY_LIMIT - 1);
    packet_bytes bits = packet_take_bytes(update);
    if (update->broken || !version) return false;
    // It may be for another gateway, or a delta that was on its way before the keyframe was ordered.
    mirrored_tile *tile = tile_table_find(&self->tiles, key);
    if (!tile || version == tile->latest.encoded.version || (follows && !tile->latest.encoded.version)) return true;
    if (follows && (follows != tile->latest.encoded.version || tile_layer_of(key) == TILE_FAR)) return false;
    if (tile_layer_of(key) != TILE_FAR && !held_tiles_apply(&self->decoded, key, bits.bytes, bits.size)) return false;
    piece_wrap(follows ? &tile->latest : &tile->keyframe, key, version, bits.bytes, bits.size);
    tile->latest.encoded.version = version;
    tile->latest.follows = follows;
    return true;
}

bool mirror_read_update(mirror *self, packet *update) {
    whole_sea *sea = &self->sea;
    self->update++;
    self->debug_questions = 0;
    sea->tick = packet_take_whole(update, UINT64_MAX);
    if (!read_extent(sea, update)) return false;
    read_texts(sea, update);
    if (packet_take_whole(update, 1)) {
        for (size_t i = 0; i < (size_t)sea->columns * sea->rows; i++)
            sea->crowds[i] = (uint32_t)packet_take_whole(update, UINT32_MAX);
    }
    while (packet_has_more(update))
        if (!read_piece(self, update)) return false;
    return !update->broken;
}

const tile_source *mirror_source(const mirror *self) { return &self->source; }

bool mirror_write_wants(mirror *self, packet_writer *out) {
    bool renewing = self->update % BROADCAST_RENEWAL_UPDATES == 0, any = false;
    if (renewing) tile_table_forget(&self->tiles, self->update - IDLE_UPDATES, release_tile);
    for (tile_entry *entry = self->tiles.first; entry; entry = entry->next) {
        mirrored_tile *tile = (mirrored_tile *)entry;
        if (tile->keyframe_ordered && !renewing) continue;
        packet_put_whole(out, entry->key);
        packet_put_whole(out, !tile->latest.encoded.version);
        any = tile->keyframe_ordered = true;
    }
    return any;
}

uint32_t mirror_tile_count(const mirror *self) { return self->tiles.count; }
