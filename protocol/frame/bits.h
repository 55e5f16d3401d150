// Bit strings, most significant bit first, and the three number codes that tiles are written in.
//
//   gamma(v)    n zeros, then v + 1 in n + 1 bits
//   rice(v, k)  v >> k zeros, a one, and the low k bits; or, from 8 << k up, 8 zeros and gamma(v - (8 << k))
//   signed      0, -1, 1, -2, 2 ... stand as 0, 1, 2, 3, 4 ...
#pragma once

#include "common/buffer.h"

#include <stdbool.h>

enum { BITS_RICE_ESCAPE = 8 };

// How many bits `value` needs; none for 0.
static inline uint32_t bits_width(uint32_t value) { return value ? 32 - (uint32_t)__builtin_clz(value) : 0; }
static inline uint32_t bits_from_signed(int32_t value) { return (uint32_t)value << 1 ^ (value < 0 ? UINT32_MAX : 0); }
static inline int32_t bits_to_signed(uint32_t code) { return (int32_t)(code >> 1 ^ (0 - (code & 1))); }

typedef struct {
    buffer *out;
    uint64_t pending;
    uint32_t pending_count; // below 32
} bit_writer;

// `count` is at most 32, and `value` fits in it.
static inline void bits_write(bit_writer *self, uint32_t value, uint32_t count) {
    self->pending = self->pending << count | value;
    self->pending_count += count;
    if (self->pending_count < 32) return;
    self->pending_count -= 32;
    uint32_t word = (uint32_t)(self->pending >> self->pending_count);
    buffer *out = self->out;
    uint8_t *bytes = out->size + 4 <= out->capacity ? out->bytes + out->size : buffer_reserve(out, 4);
    out->size += 4;
    for (int i = 0; i < 4; i++) bytes[i] = (uint8_t)(word >> (24 - 8 * i));
}

// `value` is below UINT32_MAX.
static inline void bits_write_gamma(bit_writer *self, uint32_t value) {
    uint32_t zeros = bits_width((value + 1) >> 1);
    bits_write(self, 0, zeros);
    bits_write(self, value + 1, zeros + 1);
}

// `k` is at most 24.
static inline void bits_write_rice(bit_writer *self, uint32_t value, uint32_t k) {
    uint32_t zeros = value >> k;
    if (zeros < BITS_RICE_ESCAPE) {
        bits_write(self, 1u << k | (value & ((1u << k) - 1)), zeros + 1 + k);
        return;
    }
    bits_write(self, 0, BITS_RICE_ESCAPE);
    bits_write_gamma(self, value - ((uint32_t)BITS_RICE_ESCAPE << k));
}

// Pads the last byte with zeros.
static inline void bits_finish(bit_writer *self) {
    bits_write(self, 0, (8 - self->pending_count % 8) % 8);
    while (self->pending_count) {
        self->pending_count -= 8;
        uint8_t byte = (uint8_t)(self->pending >> self->pending_count);
        buffer_append(self->out, &byte, 1);
    }
}

// Reads zeros past the end, so a caller need only ask bits_sound once it has finished.
typedef struct {
    const uint8_t *bytes;
    size_t size;
    size_t position; // in bits
} bit_reader;

static inline bool bits_sound(const bit_reader *self) { return self->position <= self->size * 8; }
static inline size_t bits_left(const bit_reader *self) {
    return bits_sound(self) ? self->size * 8 - self->position : 0;
}

static inline uint32_t bits_peek(const bit_reader *self) {
    uint64_t window = 0;
    size_t first = self->position / 8;
    for (size_t i = first; i < first + 5; i++) window = window << 8 | (i < self->size ? self->bytes[i] : 0);
    return (uint32_t)(window >> (8 - self->position % 8));
}

static inline uint32_t bits_read(bit_reader *self, uint32_t count) {
    uint32_t value = (uint32_t)((uint64_t)bits_peek(self) >> (32 - count));
    self->position += count;
    return value;
}

static inline uint32_t bits_read_gamma(bit_reader *self) {
    uint32_t zeros = 32 - bits_width(bits_peek(self));
    if (zeros == 32) {
        self->position = self->size * 8 + 1;
        return 0;
    }
    self->position += zeros;
    return bits_read(self, zeros + 1) - 1;
}

static inline uint32_t bits_read_rice(bit_reader *self, uint32_t k) {
    uint32_t zeros = 32 - bits_width(bits_peek(self));
    if (zeros >= BITS_RICE_ESCAPE) {
        self->position += BITS_RICE_ESCAPE;
        return ((uint32_t)BITS_RICE_ESCAPE << k) + bits_read_gamma(self);
    }
    self->position += zeros + 1;
    return zeros << k | bits_read(self, k);
}
