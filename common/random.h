// Keyed random numbers (SplitMix64). A stream depends only on its key, never on what was drawn elsewhere, so
// threads can draw in any order and nothing needs saving.
#pragma once

#include "common/maths.h"

typedef struct {
    uint64_t state;
} random_stream;

static inline uint64_t random_scramble(uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9u;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebu;
    return bits ^ (bits >> 31);
}

static inline random_stream random_keyed(uint64_t seed, uint64_t tick, uint64_t subject, uint64_t purpose) {
    uint64_t moment = random_scramble(random_scramble(seed + 0x9e3779b97f4a7c15u) + tick);
    return (random_stream){random_scramble(moment + subject * 0xd1342543de82ef95u) ^ purpose * 0xaf251af3b0f025b5u};
}

// C leaves the order of arguments and initialisers open: draw at most once per expression.
static inline uint64_t random_bits(random_stream *stream) {
    stream->state += 0x9e3779b97f4a7c15u;
    return random_scramble(stream->state);
}

// In [0, 1).
static inline float random_unit(random_stream *stream) {
    return (float)(int32_t)(random_bits(stream) >> 40) * 0x1p-24f;
}

static inline float random_between(random_stream *stream, float low, float high) {
    return mix_f(low, high, random_unit(stream));
}

static inline uint32_t random_below(random_stream *stream, uint32_t limit) {
    return (uint32_t)(((random_bits(stream) >> 32) * limit) >> 32);
}

static inline bool random_chance(random_stream *stream, float probability) { return random_unit(stream) < probability; }

static inline vec2 random_direction(random_stream *stream) { return vec2_from_turns(random_unit(stream)); }

static inline vec2 random_in_disc(random_stream *stream, vec2 centre, float radius) {
    vec2 direction = random_direction(stream);
    return vec2_add_scaled(centre, direction, radius * sqrtf(random_unit(stream)));
}

static inline vec2 random_in_rect(random_stream *stream, rect area) {
    float x = random_between(stream, area.left, area.right);
    return (vec2){x, random_between(stream, area.top, area.bottom)};
}
