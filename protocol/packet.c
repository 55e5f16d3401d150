#include "protocol/packet.h"

#include "protocol/frame/record.h"

#include <math.h>
#include <string.h>

enum { MSGPACK_LONG_ARRAY = 0xdd, HEAD_SIZE = 5 };

void packet_begin(packet_writer *self) {
    self->out.size = self->count = 0;
    buffer_append(&self->out, (uint8_t[HEAD_SIZE]){MSGPACK_LONG_ARRAY}, HEAD_SIZE);
}

static msgpack_packer add_items(packet_writer *self, uint32_t count) {
    self->count += count;
    for (size_t i = 1; i < HEAD_SIZE; i++) self->out.bytes[i] = (uint8_t)(self->count >> (32 - 8 * i));
    return record_packer(&self->out);
}

void packet_put_whole(packet_writer *self, uint64_t whole) {
    msgpack_packer packer = add_items(self, 1);
    msgpack_pack_uint64(&packer, whole);
}

void packet_put_float(packet_writer *self, float number) {
    msgpack_packer packer = add_items(self, 1);
    msgpack_pack_float(&packer, number);
}

void packet_put_bytes(packet_writer *self, const void *bytes, size_t size) {
    msgpack_packer packer = add_items(self, 1);
    msgpack_pack_bin_with_body(&packer, bytes, size);
}

// Text goes as a bin with its NUL: a client's path or token need not be UTF-8, and the reader needs no copy.
void packet_put_text(packet_writer *self, const char *text) {
    packet_put_bytes(self, text, text ? strlen(text) + 1 : 0);
}

// In a bin, so that the packet does not count towards the value's depth.
void packet_put_json(packet_writer *self, const json_t *value) {
    buffer packed = {0};
    message_to_msgpack(value, &packed);
    packet_put_bytes(self, packed.bytes, packed.size);
    buffer_free(&packed);
}

void packet_put_packed(packet_writer *self, const buffer *items, uint32_t count) {
    add_items(self, count);
    buffer_append(&self->out, items->bytes, items->size);
}

void packet_open(packet *self, const uint8_t *bytes, size_t size) {
    *self = (packet){0};
    msgpack_unpacked_init(&self->unpacked);
    self->broken = !message_check_bounds(bytes, size, NULL) ||
                   msgpack_unpack_next(&self->unpacked, (const char *)bytes, size, NULL) != MSGPACK_UNPACK_SUCCESS ||
                   self->unpacked.data.type != MSGPACK_OBJECT_ARRAY;
    if (self->broken) return;
    self->next = self->unpacked.data.via.array.ptr;
    self->left = self->unpacked.data.via.array.size;
}

void packet_close(packet *self) { msgpack_unpacked_destroy(&self->unpacked); }

static const msgpack_object *take(packet *self, msgpack_object_type type) {
    self->broken = !packet_has_more(self) || self->next->type != type;
    if (self->broken) return NULL;
    self->left--;
    return self->next++;
}

uint64_t packet_take_whole(packet *self, uint64_t most) {
    const msgpack_object *item = take(self, MSGPACK_OBJECT_POSITIVE_INTEGER);
    self->broken = !item || item->via.u64 > most;
    return self->broken ? 0 : item->via.u64;
}

float packet_take_float(packet *self) {
    const msgpack_object *item = take(self, MSGPACK_OBJECT_FLOAT32);
    self->broken = !item || !isfinite(item->via.f64);
    return self->broken ? 0 : (float)item->via.f64;
}

packet_bytes packet_take_bytes(packet *self) {
    const msgpack_object *item = take(self, MSGPACK_OBJECT_BIN);
    return item ? (packet_bytes){(const uint8_t *)item->via.bin.ptr, item->via.bin.size} : (packet_bytes){0};
}

const char *packet_take_text(packet *self) {
    packet_bytes text = packet_take_bytes(self);
    if (!text.size) return NULL;
    self->broken = text.bytes[text.size - 1] != '\0';
    return self->broken ? NULL : (const char *)text.bytes;
}

json_t *packet_take_json(packet *self) {
    packet_bytes packed = packet_take_bytes(self);
    json_t *value = message_from_msgpack(packed.bytes, packed.size, NULL);
    self->broken = !value;
    return value;
}
