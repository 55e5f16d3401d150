// What a world's server and its gateways send each other: one flat msgpack array, whose items are read in the order
// that they were put.
#pragma once

#include "protocol/message.h"

#include <msgpack.h>

typedef struct {
    buffer out;
    uint32_t count;
} packet_writer;

// Empties the writer, which may be a zeroed one. Its bytes are a whole packet after every put.
void packet_begin(packet_writer *self);
void packet_put_whole(packet_writer *self, uint64_t whole);
void packet_put_float(packet_writer *self, float number);
void packet_put_bytes(packet_writer *self, const void *bytes, size_t size);
// NULL arrives as NULL.
void packet_put_text(packet_writer *self, const char *text);
void packet_put_json(packet_writer *self, const json_t *value);
// Copies `count` items that are msgpack already.
void packet_put_packed(packet_writer *self, const buffer *items, uint32_t count);

typedef struct {
    const uint8_t *bytes;
    size_t size;
} packet_bytes;

// Taking an item that is missing, of another type or out of range gives zero or NULL, and marks the packet broken.
typedef struct {
    msgpack_unpacked unpacked;
    const msgpack_object *next;
    uint32_t left;
    bool broken;
} packet;

// What is taken points into `bytes`. Close it even if it is broken.
void packet_open(packet *self, const uint8_t *bytes, size_t size);
void packet_close(packet *self);
static inline bool packet_has_more(const packet *self) { return self->left > 0 && !self->broken; }

uint64_t packet_take_whole(packet *self, uint64_t most);
float packet_take_float(packet *self);
packet_bytes packet_take_bytes(packet *self);
const char *packet_take_text(packet *self);
// The caller takes the reference.
json_t *packet_take_json(packet *self);
