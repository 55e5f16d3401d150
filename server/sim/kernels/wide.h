// The widest vector of byte lanes that the instruction set has. Arithmetic uses the compiler's vector extensions and
// wraps; the operations that they cannot spell are here, in portable form last, where their meaning is plainest.
#pragma once

#include "server/sim/kernels/kernel.h"

#include <string.h>

#if defined(__SSSE3__)
#include <immintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#endif

#if defined(__AVX512VNNI__)
#define WIDE_BYTES 64
#define INTRINSIC(name) _mm512_##name
#define REPEAT_TABLE _mm512_broadcast_i32x4
typedef __m512i native;
#elif defined(__AVX2__)
#define WIDE_BYTES 32
#define INTRINSIC(name) _mm256_##name
#define REPEAT_TABLE _mm256_broadcastsi128_si256
typedef __m256i native;
#elif defined(__SSSE3__)
#define WIDE_BYTES 16
#define INTRINSIC(name) _mm_##name
#define REPEAT_TABLE
typedef __m128i native;
#else
#define WIDE_BYTES 16
#endif

typedef uint8_t wide __attribute__((vector_size(WIDE_BYTES)));
typedef int8_t wide_signed __attribute__((vector_size(WIDE_BYTES)));
typedef uint16_t wide_pairs __attribute__((vector_size(WIDE_BYTES)));
typedef uint32_t wide_quads __attribute__((vector_size(WIDE_BYTES)));
typedef int32_t wide_totals __attribute__((vector_size(WIDE_BYTES)));

// Running sums, which only wide_store_totals can read. In any other type GCC copies each twice in every step.
#if WIDE_BYTES == 64
typedef wide_totals wide_sums;
#else
typedef wide_pairs wide_sums;
#endif

enum { QUADS = WIDE_BYTES / 4, NO_BYTE = 0x80 };

static inline wide wide_splat(uint8_t value) { return (wide){0} + value; }

// The first lane of each quad gets the lowest byte.
static inline wide wide_in_each_quad(uint32_t bytes) { return (wide)((wide_quads){0} + bytes); }

// The four bytes at `from`, in every quad of lanes.
static inline wide wide_repeat_quad(const uint8_t *from) {
    uint32_t quad;
    memcpy(&quad, from, sizeof quad);
    return wide_in_each_quad(quad);
}

#if defined(INTRINSIC)

#define WIDE_CALL(name, a, b) INTRINSIC(name)((native)(a), (native)(b))

static inline wide wide_min(wide a, wide b) { return (wide)WIDE_CALL(min_epu8, a, b); }
static inline wide wide_mean(wide a, wide b) { return (wide)WIDE_CALL(avg_epu8, a, b); }
static inline wide wide_add_capped(wide a, wide b) { return (wide)WIDE_CALL(adds_epu8, a, b); }
static inline wide wide_abs(wide a) { return (wide)INTRINSIC(abs_epi8)((native)a); }

static inline wide wide_lookup(const uint8_t table[16], wide indices) {
    return (wide)WIDE_CALL(shuffle_epi8, REPEAT_TABLE(_mm_loadu_si128((const void *)table)), indices);
}

static inline wide wide_squared(wide x, wide y) {
    native low = WIDE_CALL(unpacklo_epi8, x, y), high = WIDE_CALL(unpackhi_epi8, x, y);
    low = (native)wide_abs((wide)low);
    high = (native)wide_abs((wide)high);
    return (wide)WIDE_CALL(packus_epi16, INTRINSIC(srli_epi16)(WIDE_CALL(maddubs_epi16, low, low), 4),
                           INTRINSIC(srli_epi16)(WIDE_CALL(maddubs_epi16, high, high), 4));
}

static inline wide wide_dot(wide weight_x, wide weight_y, wide x, wide y) {
    native low = WIDE_CALL(maddubs_epi16, WIDE_CALL(unpacklo_epi8, weight_x, weight_y), WIDE_CALL(unpacklo_epi8, x, y));
    native high =
        WIDE_CALL(maddubs_epi16, WIDE_CALL(unpackhi_epi8, weight_x, weight_y), WIDE_CALL(unpackhi_epi8, x, y));
    return (wide)WIDE_CALL(packs_epi16, INTRINSIC(srai_epi16)(low, 4), INTRINSIC(srai_epi16)(high, 4));
}

static inline wide_sums wide_accumulate(wide_sums sums, wide weights, wide values) {
#if WIDE_BYTES == 64
    return (wide_sums)_mm512_dpbusd_epi32((native)sums, (native)weights, (native)values);
#else
    return sums + (wide_sums)WIDE_CALL(maddubs_epi16, weights, values);
#endif
}

#else

#define BY_LANE(value)                                                 \
    wide result;                                                       \
    for (int i = 0; i < WIDE_BYTES; i++) result[i] = (uint8_t)(value); \
    return result

static inline wide wide_min(wide a, wide b) { return b ^ ((a ^ b) & (wide)(a < b)); }
static inline wide wide_mean(wide a, wide b) { return (a | b) - ((a ^ b) >> 1); } // rounded up
static inline wide wide_add_capped(wide a, wide b) { return a + wide_min(b, ~a); }
static inline wide wide_abs(wide a) { return wide_min(a, -a); }

static inline wide wide_lookup(const uint8_t table[16], wide indices) {
#if defined(__aarch64__)
    return (wide)vqtbl1q_u8(vld1q_u8(table), (uint8x16_t)indices);
#else
    BY_LANE(indices[i] == NO_BYTE ? 0 : table[indices[i]]);
#endif
}

static inline wide wide_squared(wide x, wide y) {
    BY_LANE(min_i(((int8_t)x[i] * (int8_t)x[i] + (int8_t)y[i] * (int8_t)y[i]) >> 4, UINT8_MAX));
}

static inline wide wide_dot(wide weight_x, wide weight_y, wide x, wide y) {
    BY_LANE(clamp_i((weight_x[i] * (int8_t)x[i] + weight_y[i] * (int8_t)y[i]) >> 4, INT8_MIN, INT8_MAX));
}

// Adds unsigned weights times signed values to the sums.
static inline wide_sums wide_accumulate(wide_sums sums, wide weights, wide values) {
    typedef int16_t signed_pairs __attribute__((vector_size(WIDE_BYTES)));
    wide_pairs even = (wide_pairs)((signed_pairs)((wide_pairs)values << 8) >> 8);
    wide_pairs odd = (wide_pairs)((signed_pairs)values >> 8);
    return sums + ((wide_pairs)weights & 0xff) * even + ((wide_pairs)weights >> 8) * odd;
}

#endif

// Stores the sum for each quad of lanes, wrapped to 16 bits.
static inline void wide_store_totals(int32_t to[QUADS], wide_sums sums) {
    wide_quads halves = (wide_quads)sums, upper = WIDE_BYTES == 64 ? (wide_quads){0} : halves & 0xffff0000;
    wide_totals totals = (wide_totals)((halves << 16) + upper) >> 16;
    memcpy(to, &totals, sizeof totals);
}

// QUADS bytes from `from`, each in all four lanes of its quad.
static inline wide wide_spread(const uint8_t *from) {
    wide_quads quad;
    for (uint32_t i = 0; i < QUADS; i++) quad[i] = i * 0x01010101;
    return wide_lookup(from, (wide)quad);
}

// A mask is narrowed by each comparison. wide_and_less is signed. wide_and_below is unsigned and takes ranks, since
// narrower vectors compare only with a sign. A value minus a rank is the rank of the difference.
#if WIDE_BYTES == 64

typedef __mmask64 wide_mask;
#define WIDE_ALL (~(wide_mask)0)

static inline wide wide_rank(wide value) { return value; }

static inline wide_mask wide_and_less(wide_mask mask, wide a, wide b) {
    return _mm512_mask_cmplt_epi8_mask(mask, (native)a, (native)b);
}

static inline wide_mask wide_and_below(wide_mask mask, wide a, wide b) {
    return _mm512_mask_cmplt_epu8_mask(mask, (native)a, (native)b);
}

static inline wide wide_where(wide_mask mask, wide value) { return (wide)_mm512_maskz_mov_epi8(mask, (native)value); }

static inline wide wide_negate_where(wide_mask mask, wide value) {
    return (wide)_mm512_mask_sub_epi8((native)value, mask, (native){0}, (native)value);
}

#else

typedef wide wide_mask;
#define WIDE_ALL wide_splat(UINT8_MAX)

static inline wide_mask wide_and_less(wide_mask mask, wide a, wide b) {
    return mask & (wide)((wide_signed)a < (wide_signed)b);
}

static inline wide wide_rank(wide value) { return value ^ 0x80; }
static inline wide_mask wide_and_below(wide_mask mask, wide a, wide b) { return wide_and_less(mask, a, b); }
static inline wide wide_where(wide_mask mask, wide value) { return value & mask; }

static inline wide wide_negate_where(wide_mask mask, wide value) {
#if defined(INTRINSIC)
    return (wide)WIDE_CALL(sign_epi8, value, mask | 1);
#else
    return (value ^ mask) - mask;
#endif
}

#endif
