#include "server/stream/viewer/frame_writer.h"

#include "protocol/frame/record.h"

// Counts are known only at the end, so their place is kept: one byte for the map, and the 32-bit form for a list.
enum { BARE_KEYS = 3, MSGPACK_SMALL_MAP = 0x80, MSGPACK_LONG_ARRAY = 0xdd };

frame_writer frame_writer_begin(buffer *out, uint64_t seq, uint64_t tick) {
    static const char opening[] = "\x80\xa4type\xa5"
                                  "frame\xa3seq";
    frame_writer self = {.out = out, .start = out->size, .keys = BARE_KEYS};
    msgpack_packer packer = record_packer(out);
    buffer_append(out, opening, sizeof opening - 1);
    msgpack_pack_uint64(&packer, seq);
    record_pack_text(&packer, "tick");
    msgpack_pack_uint64(&packer, tick);
    return self;
}

size_t frame_writer_size(const frame_writer *self) { return self->out->size - self->start; }
bool frame_writer_is_bare(const frame_writer *self) { return self->keys == BARE_KEYS; }
void frame_writer_finish(frame_writer *self) {
    self->out->bytes[self->start] = (uint8_t)(MSGPACK_SMALL_MAP | self->keys);
}

bool frame_writer_pay(frame_writer *self, size_t size, frame_urgency urgency) {
    float left = self->credit - (float)size;
    if (urgency == FRAME_URGENT ? left < 0 : left < self->reserve || self->room <= 0) return false;
    self->credit = left;
    self->room -= (float)size;
    return true;
}

void frame_writer_add_key(frame_writer *self, const buffer *key_and_value) {
    buffer_append(self->out, key_and_value->bytes, key_and_value->size);
    self->keys++;
}

void frame_writer_open_list(frame_writer *self, const char *key) {
    self->list_key = key;
    self->list_items = 0;
}

static void count_items(frame_writer *self, uint32_t count) {
    if (!self->list_items) {
        msgpack_packer packer = record_packer(self->out);
        record_pack_text(&packer, self->list_key);
        self->list_start = self->out->size;
        buffer_append(self->out, (uint8_t[5]){MSGPACK_LONG_ARRAY}, 5);
        self->keys++;
    }
    self->list_items += count;
}

void frame_writer_add_items(frame_writer *self, const buffer *items, uint32_t count) {
    count_items(self, count);
    buffer_append(self->out, items->bytes, items->size);
}

void frame_writer_add_number(frame_writer *self, uint32_t number) {
    count_items(self, 1);
    msgpack_packer packer = record_packer(self->out);
    msgpack_pack_uint32(&packer, number);
}

void frame_writer_close_list(frame_writer *self) {
    for (size_t i = 1; i < 5 && self->list_items; i++)
        self->out->bytes[self->list_start + i] = (uint8_t)(self->list_items >> (32 - 8 * i));
}
