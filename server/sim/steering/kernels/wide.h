// Sixteen 16-bit lanes. Arithmetic uses the compiler's vector extensions; the few operations that they cannot spell
// are here, once for each instruction set.
#pragma once

#include "server/sim/steering/kernel.h"

#include <string.h>

#if defined(__AVX2__)
#include <immintrin.h>
#endif

typedef int16_t wide __attribute__((vector_size(LANES * sizeof(int16_t))));
typedef uint16_t wide_unsigned __attribute__((vector_size(sizeof(wide))));

static inline wide wide_load(const int16_t *from) {
    wide lanes;
    memcpy(&lanes, from, sizeof lanes);
    return lanes;
}

static inline wide wide_splat(int16_t value) { return (wide){0} + value; }
static inline wide wide_wrapping_sub(wide a, wide b) { return (wide)((wide_unsigned)a - (wide_unsigned)b); }

#if defined(__AVX2__)

#define WIDE_OPERATION(name, intrinsic) \
    static inline wide name(wide a, wide b) { return (wide)intrinsic((__m256i)a, (__m256i)b); }
WIDE_OPERATION(wide_unsigned_min, _mm256_min_epu16)
WIDE_OPERATION(wide_max, _mm256_max_epi16)
WIDE_OPERATION(wide_saturating_add, _mm256_adds_epi16)

static inline wide wide_abs(wide a) { return (wide)_mm256_abs_epi16((__m256i)a); }

static inline wide shuffle_bytes(const uint8_t *table, wide index) {
    return (wide)_mm256_shuffle_epi8(_mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)table)), (__m256i)index);
}

// A shuffle gives zero for an index byte whose top bit is set.
static inline wide wide_lookup_16(const uint8_t table[16], wide index) {
    return shuffle_bytes(table, index | INT16_MIN);
}

#else

#define WIDE_BY_LANE(expression)                                       \
    wide result;                                                       \
    for (int i = 0; i < LANES; i++) result[i] = (int16_t)(expression); \
    return result

static inline wide wide_unsigned_min(wide a, wide b) { WIDE_BY_LANE((uint16_t)a[i] < (uint16_t)b[i] ? a[i] : b[i]); }
static inline wide wide_max(wide a, wide b) { WIDE_BY_LANE(a[i] > b[i] ? a[i] : b[i]); }
static inline wide wide_abs(wide a) { return wide_max(a, wide_wrapping_sub((wide){0}, a)); }
static inline wide wide_lookup_16(const uint8_t table[16], wide index) { WIDE_BY_LANE(table[index[i]]); }

static inline wide wide_saturating_add(wide a, wide b) {
    wide sum = (wide)((wide_unsigned)a + (wide_unsigned)b), overflowed = ((a ^ sum) & (b ^ sum)) >> 15;
    return (sum & ~overflowed) | (((a >> 15) ^ INT16_MAX) & overflowed);
}

#endif

#if defined(__AVX512VBMI__)

typedef __mmask16 wide_mask;

static inline wide_mask wide_less(wide a, wide b) { return _mm256_cmplt_epi16_mask((__m256i)a, (__m256i)b); }

static inline wide_mask wide_and_less(wide_mask mask, wide a, wide b) {
    return _mm256_mask_cmplt_epi16_mask(mask, (__m256i)a, (__m256i)b);
}

static inline wide wide_select(wide_mask mask, wide yes, wide no) {
    return (wide)_mm256_mask_mov_epi16((__m256i)no, mask, (__m256i)yes);
}

static inline wide wide_lookup_64(const uint8_t table[64], wide index) {
    return (wide)_mm256_maskz_permutex2var_epi8(0x55555555, _mm256_loadu_si256((const void *)table), (__m256i)index,
                                                _mm256_loadu_si256((const void *)(table + 32)));
}

#else

typedef wide wide_mask;

// Values whose order matters never differ by 2^15 or more, so the difference's sign is the answer. Unlike `<`, this
// stays in vector registers where those are narrower than `wide`.
static inline wide_mask wide_less(wide a, wide b) { return wide_wrapping_sub(a, b) >> 15; }
static inline wide_mask wide_and_less(wide_mask mask, wide a, wide b) { return mask & wide_less(a, b); }
static inline wide wide_select(wide_mask mask, wide yes, wide no) { return (yes & mask) | (no & ~mask); }

static inline wide wide_lookup_64(const uint8_t table[64], wide index) {
#if defined(__AVX2__)
    wide found = {0};
    for (int16_t part = 0; part < 4; part++)
        found |= shuffle_bytes(table + (size_t)16 * part, index | INT16_MIN | (((index >> 4) != part) & 0x80));
    return found;
#else
    WIDE_BY_LANE(table[index[i]]);
#endif
}

#endif
