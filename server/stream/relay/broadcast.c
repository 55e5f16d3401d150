#include "server/stream/relay/broadcast.h"

#include "common/memory.h"
#include "server/stream/tile_table.h"

#include <stdlib.h>
#include <string.h>

enum { LAPSE_UPDATES = 3 * BROADCAST_RENEWAL_UPDATES };

typedef struct {
    tile_entry entry;
    uint64_t version; // the newest published
    bool needs_keyframe;
} wanted_tile;

struct broadcast {
    tile_table tiles;
    uint64_t update;
    // As last published:
    uint64_t text_versions[WHOLE_SEA_TEXTS];
    buffer crowds;
};

broadcast *broadcast_create(void) {
    broadcast *self = memory_zeroed(1, sizeof *self);
    self->update = LAPSE_UPDATES;
    return self;
}

void broadcast_destroy(broadcast *self) {
    tile_table_clear(&self->tiles, NULL);
    buffer_free(&self->crowds);
    free(self);
}

void broadcast_repeat_bulletin(broadcast *self) {
    memset(self->text_versions, 0, sizeof self->text_versions);
    self->crowds.size = 0;
}

void broadcast_read_wants(broadcast *self, packet *wants) {
    while (packet_has_more(wants)) {
        tile_key key = (tile_key)packet_take_whole(wants, TILE_KEY_LIMIT - 1);
        wanted_tile *tile = tile_table_find(&self->tiles, key);
        if (!tile) tile = tile_table_add(&self->tiles, key, sizeof *tile);
        tile->entry.asked = self->update;
        tile->needs_keyframe |= packet_take_whole(wants, 1);
    }
}

static void write_texts(broadcast *self, const whole_sea *sea, packet_writer *out) {
    uint32_t changed = 0;
    for (uint32_t place = 0; place < WHOLE_SEA_TEXTS; place++)
        changed += sea->texts[place].version != self->text_versions[place];
    packet_put_whole(out, changed);
    for (uint32_t place = 0; place < WHOLE_SEA_TEXTS; place++) {
        const encoded *text = &sea->texts[place];
        if (text->version == self->text_versions[place]) continue;
        packet_put_whole(out, place);
        packet_put_whole(out, self->text_versions[place] = text->version);
        packet_put_bytes(out, text->bytes.bytes, text->bytes.size);
    }
}

static void write_crowds(broadcast *self, const whole_sea *sea, packet_writer *out) {
    size_t count = (size_t)sea->columns * sea->rows, size = count * sizeof *sea->crowds;
    bool changed = self->crowds.size != size || memcmp(self->crowds.bytes, sea->crowds, size) != 0;
    packet_put_whole(out, changed);
    if (!changed) return;
    self->crowds.size = 0;
    buffer_append(&self->crowds, sea->crowds, size);
    for (size_t i = 0; i < count; i++) packet_put_whole(out, sea->crowds[i]);
}

static void write_piece(const tile_piece *piece, packet_writer *out) {
    packet_put_whole(out, piece->encoded.version);
    packet_put_whole(out, piece->follows);
    packet_put_packed(out, &piece->encoded.bytes, 2);
}

// The delta goes even beside a keyframe, so that one gateway's need costs the others' viewers nothing.
static void write_tile(wanted_tile *tile, const tile_source *source, packet_writer *out) {
    const tile_piece *latest = source->latest(source->context, tile->entry.key);
    if (tile->version && latest->follows == tile->version)
        write_piece(latest, out);
    else if (latest->encoded.version != tile->version)
        tile->needs_keyframe = true;
    tile->version = latest->encoded.version;
    if (tile->needs_keyframe) write_piece(source->keyframe(source->context, tile->entry.key), out);
    tile->needs_keyframe = false;
}

static bool is_in_sea(const whole_sea *sea, tile_key key) {
    uint32_t level = tile_level_of(key);
    return (level == 0 || !tile_has_animals(key)) && tile_column_of(key) << level < sea->columns &&
           tile_row_of(key) << level < sea->rows;
}

void broadcast_write_update(broadcast *self, const tile_source *source, packet_writer *out) {
    const whole_sea *sea = source->whole_sea;
    packet_put_whole(out, sea->tick);
    packet_put_float(out, sea->width);
    packet_put_float(out, sea->height);
    packet_put_whole(out, sea->columns);
    packet_put_whole(out, sea->rows);
    write_texts(self, sea, out);
    write_crowds(self, sea, out);
    tile_table_forget(&self->tiles, ++self->update - LAPSE_UPDATES, NULL);
    for (tile_entry *entry = self->tiles.first; entry; entry = entry->next)
        if (is_in_sea(sea, entry->key)) write_tile((wanted_tile *)entry, source, out);
}
