#include "protocol/frame/decoder.h"

#include "common/memory.h"
#include "protocol/frame/notices.h"
#include "protocol/frame/record.h"
#include "protocol/message.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

struct frame_decoder {
    held_tiles tiles;
    coarse_sea coarse;
    rect view;
    scene scene;
    bool gathered;
};

bool frame_is_frame(const uint8_t *bytes, size_t size) {
    static const char opening[] = "\xa4type\xa5"
                                  "frame";
    return size >= sizeof opening && (bytes[0] & 0xf0) == 0x80 && !memcmp(bytes + 1, opening, sizeof opening - 1);
}

frame_decoder *frame_decoder_create(void) {
    frame_decoder *self = memory_zeroed(1, sizeof *self);
    memset(self->scene.haunts, UINT8_MAX, sizeof self->scene.haunts);
    return self;
}

void frame_decoder_destroy(frame_decoder *self) {
    if (!self) return;
    held_tiles_free(&self->tiles);
    coarse_free(&self->coarse);
    free(self);
}

static bool read_species(frame_decoder *self, msgpack_object_array list) {
    for (uint32_t i = 0; i < list.size; i++) {
        species_look look;
        if (!species_look_read(&look, &list.ptr[i])) return false;
        self->scene.species[look.slot] = look;
    }
    return true;
}

static bool read_drops(frame_decoder *self, msgpack_object_array list) {
    for (uint32_t i = 0; i < list.size; i++) {
        uint64_t key;
        if (!record_read_whole(&list.ptr[i], TILE_KEY_LIMIT - 1, &key)) return false;
        held_tiles_drop(&self->tiles, (tile_key)key);
    }
    return true;
}

static bool read_tiles(frame_decoder *self, msgpack_object_array list) {
    if (list.size % 2) return false;
    for (uint32_t i = 0; i < list.size; i += 2) {
        uint64_t key;
        const msgpack_object *piece = &list.ptr[i + 1];
        if (!record_read_whole(&list.ptr[i], TILE_KEY_LIMIT - 1, &key) || piece->type != MSGPACK_OBJECT_BIN ||
            !held_tiles_apply(&self->tiles, (tile_key)key, (const uint8_t *)piece->via.bin.ptr, piece->via.bin.size))
            return false;
    }
    return true;
}

static const struct {
    const char *key;
    bool (*read)(frame_decoder *self, msgpack_object_array list);
} lists[] = {{"species", read_species}, {"tiles", read_tiles}, {"drop", read_drops}};

static bool refuse(const char *key, failure *why) {
    return fail(why, FAILURE_BAD_REQUEST, "the server sent a frame with a malformed '%s'; connect again", key);
}

bool frame_decoder_apply(frame_decoder *self, const msgpack_object *frame, failure *why) {
    uint64_t seq, tick;
    if (!record_read_whole(record_find(frame, "seq"), UINT64_MAX, &seq)) return refuse("seq", why);
    if (!record_read_whole(record_find(frame, "tick"), UINT64_MAX, &tick)) return refuse("tick", why);
    if (seq != self->scene.seq + 1) {
        return fail(why, FAILURE_BAD_REQUEST, "frame %" PRIu64 " came after frame %" PRIu64 "; connect again", seq,
                    self->scene.seq);
    }
    self->scene.seq = seq;
    self->scene.tick = tick;
    self->gathered = false;
    for (notice_kind kind = 0; kind < NOTICE_COUNT; kind++) {
        const msgpack_object *value = record_find(frame, notice_key(kind));
        if (value && !notice_read(kind, &self->scene, value)) return refuse(notice_key(kind), why);
    }
    const msgpack_object *part = record_find(frame, "coarse");
    if (part &&
        (part->type != MSGPACK_OBJECT_BIN ||
         !coarse_read_part(&self->coarse, &self->scene, (const uint8_t *)part->via.bin.ptr, part->via.bin.size)))
        return refuse("coarse", why);
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        const msgpack_object *value = record_find(frame, lists[i].key);
        if (value && (value->type != MSGPACK_OBJECT_ARRAY || !lists[i].read(self, value->via.array)))
            return refuse(lists[i].key, why);
    }
    return true;
}

bool frame_decoder_read(frame_decoder *self, const uint8_t *bytes, size_t size, failure *why) {
    if (!message_check_bounds(bytes, size, why)) return false;
    msgpack_unpacked frame;
    msgpack_unpacked_init(&frame);
    bool applied = msgpack_unpack_next(&frame, (const char *)bytes, size, NULL) == MSGPACK_UNPACK_SUCCESS
                       ? frame_decoder_apply(self, &frame.data, why)
                       : fail(why, FAILURE_BAD_REQUEST, "the server sent a frame that is not msgpack; connect again");
    msgpack_unpacked_destroy(&frame);
    return applied;
}

uint64_t frame_decoder_seq(const frame_decoder *self) { return self->scene.seq; }

void frame_decoder_look_at(frame_decoder *self, rect view) {
    rect old = self->view;
    self->gathered &=
        view.left == old.left && view.top == old.top && view.right == old.right && view.bottom == old.bottom;
    self->view = view;
}

const scene *frame_decoder_scene(frame_decoder *self) {
    if (!self->gathered) held_tiles_gather(&self->tiles, &self->coarse, self->view, &self->scene);
    self->gathered = true;
    return &self->scene;
}

const held_tiles *frame_decoder_tiles(const frame_decoder *self) { return &self->tiles; }
