// The widest vector of 16-bit lanes that the instruction set has. Arithmetic uses the compiler's vector extensions and
// wraps; the few operations that they cannot spell are here.
#pragma once

#include "server/sim/steering/kernel.h"

#include <string.h>

#if defined(__AVX512BW__)
#include <immintrin.h>
#define WIDE_BYTES 64
#define INTRINSIC(name) _mm512_##name
typedef __m512i native;
#elif defined(__AVX2__)
#include <immintrin.h>
#define WIDE_BYTES 32
#define INTRINSIC(name) _mm256_##name
typedef __m256i native;
#elif defined(__SSSE3__)
#include <immintrin.h>
#define WIDE_BYTES 16
#elif defined(__aarch64__)
#include <arm_neon.h>
#define WIDE_BYTES 16
#else
#define WIDE_BYTES 16
#endif

typedef uint16_t wide __attribute__((vector_size(WIDE_BYTES)));
typedef int16_t wide_signed __attribute__((vector_size(WIDE_BYTES)));
typedef uint32_t wide_pairs __attribute__((vector_size(WIDE_BYTES)));

enum { PAIRS = WIDE_BYTES / 4, NO_BYTE = 0x80 };

static inline wide wide_splat(uint16_t value) { return (wide){0} + value; }

// The two values at `from`, in every pair of lanes.
static inline wide wide_repeat_pair(const int16_t *from) {
    uint32_t pair;
    memcpy(&pair, from, sizeof pair);
    return (wide)((wide_pairs){0} + pair);
}

static inline wide wide_both_lanes(wide_pairs low_lanes) { return (wide)(low_lanes | low_lanes << 16); }

// PAIRS values from `from`, each in both lanes of its pair.
static inline wide wide_load_doubled(const int16_t *from) {
    uint16_t __attribute__((vector_size(WIDE_BYTES / 2))) values;
    memcpy(&values, from, sizeof values);
    return wide_both_lanes(__builtin_convertvector(values, wide_pairs));
}

// wide_lookup gives, for each byte of `indices`, that byte of a table of 16, or 0 for NO_BYTE.
#if defined(INTRINSIC)

static inline wide wide_min(wide a, wide b) { return (wide)INTRINSIC(min_epu16)((native)a, (native)b); }
static inline wide wide_max(wide a, wide b) { return (wide)INTRINSIC(max_epu16)((native)a, (native)b); }
static inline wide wide_abs(wide a) { return (wide)INTRINSIC(abs_epi16)((native)a); }

static inline wide wide_lookup(const uint8_t table[16], wide indices) {
    __m128i bytes = _mm_loadu_si128((const void *)table);
#if WIDE_BYTES == 64
    return (wide)_mm512_shuffle_epi8(_mm512_broadcast_i32x4(bytes), (native)indices);
#else
    return (wide)_mm256_shuffle_epi8(_mm256_broadcastsi128_si256(bytes), (native)indices);
#endif
}

#else

static inline wide wide_min(wide a, wide b) { return b ^ ((a ^ b) & (wide)(a < b)); }
static inline wide wide_max(wide a, wide b) { return a ^ b ^ wide_min(a, b); }
static inline wide wide_abs(wide a) { return wide_min(a, -a); }

static inline wide wide_lookup(const uint8_t table[16], wide indices) {
#if defined(__SSSE3__)
    return (wide)_mm_shuffle_epi8(_mm_loadu_si128((const void *)table), (__m128i)indices);
#elif defined(__aarch64__)
    return (wide)vqtbl1q_u8(vld1q_u8(table), (uint8x16_t)indices);
#else
    uint8_t __attribute__((vector_size(WIDE_BYTES))) bytes = (__typeof__(bytes))indices;
    for (int i = 0; i < WIDE_BYTES; i++) bytes[i] = bytes[i] < 16 ? table[bytes[i]] : 0;
    return (wide)bytes;
#endif
}

#endif

// Comparisons are signed.
#if WIDE_BYTES == 64

typedef __mmask32 wide_mask;

static inline wide_mask wide_less(wide a, wide b) { return _mm512_cmplt_epi16_mask((native)a, (native)b); }

static inline wide_mask wide_and_less(wide_mask mask, wide a, wide b) {
    return _mm512_mask_cmplt_epi16_mask(mask, (native)a, (native)b);
}

static inline wide wide_where(wide_mask mask, wide value) { return (wide)_mm512_maskz_mov_epi16(mask, (native)value); }

static inline wide wide_add_where(wide sum, wide_mask mask, wide value) {
    return (wide)_mm512_mask_add_epi16((native)sum, mask, (native)sum, (native)value);
}

#else

typedef wide wide_mask;

static inline wide_mask wide_less(wide a, wide b) { return (wide)((wide_signed)a < (wide_signed)b); }
static inline wide_mask wide_and_less(wide_mask mask, wide a, wide b) { return mask & wide_less(a, b); }
static inline wide wide_where(wide_mask mask, wide value) { return value & mask; }
static inline wide wide_add_where(wide sum, wide_mask mask, wide value) { return sum + (value & mask); }

#endif
