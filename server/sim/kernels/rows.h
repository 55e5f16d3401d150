// The passes that pick, move and pack rows. They are plain loops, which the compiler vectorises for each
// instruction set.
#pragma once

#include "server/sim/kernels/kernel.h"

#include <string.h>

#if defined(__AVX2__)
#include <immintrin.h>
#endif

// Promises that no pass of the next loop reads what another writes.
#if defined(__clang__)
#define INDEPENDENT_ROWS _Pragma("clang loop vectorize(assume_safety)")
#else
#define INDEPENDENT_ROWS _Pragma("GCC ivdep")
#endif

#define BYTE_OF(column, row, type, member) BYTE_IN(word_at((column) + (row)), type, member)

// Lists the rows whose flag is not 0, and counts them. Flags start at the first row.
static inline uint32_t list_flagged(const uint32_t *flags, row_range rows, uint32_t list[ANIMAL_BLOCK]) {
    uint32_t count = 0, row = rows.first;
#if defined(__AVX512F__)
    const __m512i counting = _mm512_set_epi32(15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0);
    for (; row + 16 <= rows.end; row += 16) {
        __m512i some = _mm512_loadu_si512(flags + (row - rows.first));
        __mmask16 set = _mm512_test_epi32_mask(some, some);
        __m512i numbers = _mm512_add_epi32(_mm512_set1_epi32((int)row), counting);
        _mm512_storeu_si512(list + count, _mm512_maskz_compress_epi32(set, numbers));
        count += (uint32_t)__builtin_popcount(set);
    }
#elif defined(__AVX2__)
    for (; row + 64 <= rows.end; row += 64) {
        uint64_t clear = 0;
        for (uint32_t i = 0; i < 64; i += 8) {
            __m256i some = _mm256_loadu_si256((const void *)(flags + (row - rows.first) + i));
            clear |= (uint64_t)_mm256_movemask_ps((__m256)_mm256_cmpeq_epi32(some, (__m256i){0})) << i;
        }
        for (uint64_t set = ~clear; set; set &= set - 1) list[count++] = row + (uint32_t)__builtin_ctzll(set);
    }
#endif
    for (; row < rows.end; row++) {
        list[count] = row;
        count += flags[row - rows.first] != 0;
    }
    return count;
}

static uint32_t find_turns(const uint32_t *handles, row_range rows, uint32_t tick, uint32_t ticks,
                           uint32_t due[ANIMAL_BLOCK]) {
    uint32_t its_turn[ANIMAL_BLOCK];
    const uint32_t *first = handles + rows.first;
    for (size_t i = 0; i < rows.end - rows.first; i++) its_turn[i] = (first[i] - tick) % BIOLOGY_PERIOD < ticks;
    return list_flagged(its_turn, rows, due);
}

static uint32_t find_hunters(const animal_status *status, row_range rows, uint32_t hunters[ANIMAL_BLOCK]) {
    uint32_t hunting[ANIMAL_BLOCK];
    const animal_status *first = status + rows.first;
    for (size_t i = 0; i < rows.end - rows.first; i++)
        hunting[i] = mood_is_hunters(BYTE_OF(first, i, animal_status, mood));
    return list_flagged(hunting, rows, hunters);
}

static uint32_t count_down(animal_status *status, row_range rows, uint32_t ticks, uint32_t due[ANIMAL_BLOCK]) {
    const uint32_t one_tick = 1u << 8 * offsetof(animal_status, wait);
    uint32_t over[ANIMAL_BLOCK];
    animal_status *first = status + rows.first;
    INDEPENDENT_ROWS
    for (size_t i = 0; i < rows.end - rows.first; i++) {
        uint32_t word;
        memcpy(&word, first + i, sizeof word);
        uint32_t wait = word & WAIT_TICKS * one_tick;
        over[i] = wait < ticks * one_tick;
        word -= min_u(wait, ticks * one_tick);
        memcpy(first + i, &word, sizeof word);
    }
    return list_flagged(over, rows, due);
}

static uint32_t find_movers(const animal_store *animals, row_range rows, mover *movers) {
    const grid index = animals->index;
    const animal_columns hot = animals->hot;
    uint32_t cells[ANIMAL_BLOCK], changes[ANIMAL_BLOCK], moving[ANIMAL_BLOCK];
    size_t length = rows.end - rows.first;
    INDEPENDENT_ROWS
    for (size_t i = 0; i < length; i++) {
        size_t row = rows.first + i;
        uint32_t cell = grid_row(&index, hot.y[row]) * index.columns + grid_column(&index, hot.x[row]);
        cells[i] = BYTE_OF(hot.status, row, animal_status, mood) == MOOD_DEAD ? index.cell_count : cell;
        changes[i] = cells[i] ^ hot.cell[row];
    }
    uint32_t count = list_flagged(changes, rows, moving);
    for (uint32_t i = 0; i < count; i++)
        movers[i] = (mover){moving[i], cells[moving[i] - rows.first], hot.handle[moving[i]]};
    return count;
}

static void copy_chunks(void *to, const void *from, const copy_step *steps, uint32_t count) {
    const size_t width = 4, lead = 16384; // bytes; a shorter lead leaves a million rows waiting for memory
    for (const copy_step *step = steps; step < steps + count; step++) {
        const char *chunk = (const char *)from + width * step->from;
        __builtin_prefetch((const void *)((uintptr_t)chunk + lead), 0, 2);
        memcpy((char *)to + width * step->to, chunk, width * COPY_CHUNK);
    }
}

static inline uint8_t rounded(float value) { return (uint8_t)(int32_t)(value + 1024.5f); }

static void pack(const animal_store *animals, packed_animals *into, row_range rows) {
    const animal_columns hot = animals->hot;
    const int32_t columns = (int32_t)animals->index.columns;
    const float per_column = 1 / (float)columns;
    const packed_animals packed = *into;
    INDEPENDENT_ROWS
    for (size_t row = rows.first; row < rows.end; row++) {
        float vx = hot.vx[row], vy = hot.vy[row], per_speed = HEADING_STEPS / sqrtf(vx * vx + vy * vy + 1e-12f);
        packed.x[row] = (uint8_t)(int32_t)hot.x[row];
        packed.y[row] = (uint8_t)(int32_t)hot.y[row];
        // Vectors cannot divide integers. The quotient is exact, since no animal is in the grid's border.
        int32_t cell = (int32_t)hot.cell[row];
        packed.column[row] = (uint8_t)(cell - columns * (int32_t)((float)cell * per_column));
        packed.vx[row] = rounded(vx * VELOCITY_STEPS);
        packed.vy[row] = rounded(vy * VELOCITY_STEPS);
        packed.heading_x[row] = rounded(vx * per_speed);
        packed.heading_y[row] = rounded(vy * per_speed);
        packed.slot[row] = (uint8_t)BYTE_OF(hot.status, row, animal_status, slot);
    }
}
