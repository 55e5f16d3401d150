// What a world's server and its gateways send each other: one flat msgpack array, whose items are read in the order
// that they were put.
#pragma once

#include "protocol/message.h"

#include <msgpack.h>

typedef struct {
    buffer out;
    uint32_t count;
} letter_writer;

// Empties the writer, which may be a zeroed one. Its bytes are a whole letter after every put.
void letter_begin(letter_writer *self);
void letter_put_whole(letter_writer *self, uint64_t whole);
void letter_put_float(letter_writer *self, float number);
void letter_put_bytes(letter_writer *self, const void *bytes, size_t size);
// NULL arrives as NULL.
void letter_put_text(letter_writer *self, const char *text);
void letter_put_json(letter_writer *self, const json_t *value);
// Copies `count` items that are msgpack already.
void letter_put_packed(letter_writer *self, const buffer *items, uint32_t count);

typedef struct {
    const uint8_t *bytes;
    size_t size;
} letter_bytes;

// Taking an item that is missing, of another type or out of range gives zero or NULL, and marks the letter broken.
typedef struct {
    msgpack_unpacked unpacked;
    const msgpack_object *next;
    uint32_t left;
    bool broken;
} letter;

// What is taken points into `bytes`. Close it even if it is broken.
void letter_open(letter *self, const uint8_t *bytes, size_t size);
void letter_close(letter *self);
static inline bool letter_has_more(const letter *self) { return self->left > 0 && !self->broken; }

uint64_t letter_take_whole(letter *self, uint64_t most);
float letter_take_float(letter *self);
letter_bytes letter_take_bytes(letter *self);
const char *letter_take_text(letter *self);
// The caller takes the reference.
json_t *letter_take_json(letter *self);
