// The passes that serve the sort. They are plain loops, which the compiler vectorises for each instruction set.
#pragma once

#include "server/sim/steering/kernel.h"

#include <string.h>

// Promises that no pass of the next loop reads what another writes.
#if defined(__clang__)
#define INDEPENDENT_ROWS _Pragma("clang loop vectorize(assume_safety)")
#else
#define INDEPENDENT_ROWS _Pragma("GCC ivdep")
#endif

// A four-byte column read as one word vectorises; its bytes read one by one do not.
static inline int32_t byte_of(const void *four_bytes, size_t offset) {
    _Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "byte 0 is taken to be the lowest");
    uint32_t word;
    memcpy(&word, four_bytes, sizeof word);
    return (int32_t)(word >> 8 * offset & 0xff);
}

#define BYTE_OF(column, row, type, member) byte_of((column) + (row), offsetof(type, member))

static uint32_t find_movers(const animal_store *animals, row_range rows, mover *movers) {
    const grid index = animals->index;
    const animal_columns hot = animals->hot;
    uint32_t cells[ANIMAL_BLOCK], count = 0;
    size_t length = rows.end - rows.first;
    INDEPENDENT_ROWS
    for (size_t i = 0; i < length; i++) {
        size_t row = rows.first + i;
        uint32_t cell = grid_row(&index, hot.y[row]) * index.columns + grid_column(&index, hot.x[row]);
        cells[i] = BYTE_OF(hot.status, row, animal_status, mood) == MOOD_DEAD ? index.cell_count : cell;
    }
    for (uint32_t i = 0; i < length; i++) {
        movers[count].row = rows.first + i;
        count += cells[i] != hot.cell[rows.first + i];
    }
    for (uint32_t i = 0; i < count; i++) movers[i].cell = cells[movers[i].row - rows.first];
    return count;
}

static void copy_chunks(void *to, const void *from, const copy_step *steps, uint32_t count) {
    const size_t width = 4;
    for (const copy_step *step = steps; step < steps + count; step++) {
        const char *chunk = (const char *)from + width * step->from;
        __builtin_prefetch((const void *)((uintptr_t)chunk + 4096));
        memcpy((char *)to + width * step->to, chunk, width * COPY_CHUNK);
    }
}

static inline uint8_t rounded(float value) { return (uint8_t)(int32_t)(value + 1024.5f); }

static void pack(const animal_columns *columns, packed_animals *into, row_range rows) {
    const animal_columns hot = *columns;
    const packed_animals packed = *into;
    INDEPENDENT_ROWS
    for (size_t row = rows.first; row < rows.end; row++) {
        float vx = hot.vx[row], vy = hot.vy[row], per_speed = HEADING_STEPS / sqrtf(vx * vx + vy * vy + 1e-12f);
        packed.x[row] = (uint8_t)(int32_t)hot.x[row];
        packed.y[row] = (uint8_t)(int32_t)hot.y[row];
        packed.column[row] = (uint8_t)((uint32_t)(int32_t)hot.x[row] / ANIMAL_CELL_SIZE);
        packed.vx[row] = rounded(vx * VELOCITY_STEPS);
        packed.vy[row] = rounded(vy * VELOCITY_STEPS);
        packed.heading_x[row] = rounded(vx * per_speed);
        packed.heading_y[row] = rounded(vy * per_speed);
        packed.slot[row] = (uint8_t)BYTE_OF(hot.status, row, animal_status, slot);
    }
}
