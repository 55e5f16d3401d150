// Threads share a grid by bands of its rows. Each goes through all the things that are to be put on the grid, in their
// order, and writes only its own band. So every cell meets them in the same order, however many bands there are.
#pragma once

#include "common/thread_pool.h"
#include "server/sim/geometry/grid.h"

enum { MOST_BANDS = 32 };

// One of so many equal parts of any grid.
typedef struct {
    uint32_t index, count;
} band;

#define WHOLE_GRID ((band){0, 1})

// Two for each thread, since things are not spread evenly; but one for a lone thread, or for a few things.
static inline uint32_t band_count(const thread_pool *pool, uint32_t things) {
    uint32_t threads = thread_pool_size(pool);
    return threads == 1 ? 1 : min_u(min_u(2 * threads, MOST_BANDS), things / 32 + 1);
}

// A band of one grid.
typedef struct {
    uint32_t first_row, end_row;
    cell_span cells;
    float top, bottom; // units; every point of its cells is between them, and those outside the grid too
} grid_band;

static inline grid_band grid_band_of(const grid *self, band part) {
    uint32_t first = self->rows * part.index / part.count, end = self->rows * (part.index + 1) / part.count;
    return (grid_band){first,
                       end,
                       {first * self->columns, end * self->columns},
                       first <= 1 ? -INFINITY : ((float)first - 1.5f) * self->cell_size,
                       end >= self->rows - 1 ? INFINITY : ((float)end - 0.5f) * self->cell_size};
}

// A quick test, which errs toward yes.
static inline bool grid_band_is_near(const grid_band *self, float y, float reach) {
    return y + reach >= self->top && y - reach <= self->bottom;
}

// Sets bits in a map of one byte a cell, for the band's cells that an area touches. The area spans at most eight cells,
// which are marked at once, and the grid at least eight.
static inline void grid_band_mark(const grid *self, const grid_band *part, uint8_t *map, rect area, uint8_t bits) {
    uint32_t left = grid_column(self, area.left), width = grid_column(self, area.right) - left + 1;
    assert(width >= 1 && width <= 8 && self->columns >= 8);
    // The eight stay within their row, since the next may be another thread's.
    uint32_t first = min_u(left, self->columns - 8), end_row = min_u(grid_row(self, area.bottom) + 1, part->end_row);
    uint64_t marks = UINT64_C(0x0101010101010101) * bits >> (64 - 8 * width) << 8 * (left - first);
    for (uint32_t row = max_u(grid_row(self, area.top), part->first_row); row < end_row; row++) {
        uint64_t cells;
        memcpy(&cells, &map[row * self->columns + first], sizeof cells);
        cells |= marks;
        memcpy(&map[row * self->columns + first], &cells, sizeof cells);
    }
}

// A band's part of a stable counting sort: sets its cells' offsets, and gives `order` the old indices of their items.
// Items whose cell is cell_count are left out. Returns the places in `order` that it filled.
cell_span grid_band_sort(grid *self, band part, const uint32_t *cells, uint32_t count, uint32_t *order);
