// A uniform grid in compressed-row form. Its owner keeps its items sorted by cell, so cell c holds items start[c] to
// start[c + 1], and the cells of a row hold one unbroken span. An empty border spares neighbours a bounds check.
#pragma once

#include "common/maths.h"

#include <assert.h>
#include <string.h>

typedef struct {
    float cell_size, cells_per_unit;
    uint32_t columns, rows, cell_count; // with the border
    uint32_t *start;
} grid;

typedef struct {
    uint32_t first, end;
} cell_span;

// Only the geometry, with no offsets and nothing to destroy.
grid grid_layout(vec2 size, float cell_size);
grid grid_create(vec2 size, float cell_size);
void grid_destroy(grid *self);

// Sets the offsets for items that are in order already.
void grid_count(grid *self, const uint32_t *cells, uint32_t count);

// The nearest point that is at least `inset` inside an area of that size.
static inline vec2 clamp_inside(vec2 size, vec2 point, float inset) {
    return (vec2){clamp_f(point.x, inset, size.x - inset), clamp_f(point.y, inset, size.y - inset)};
}

// Points outside belong to the nearest cell.
static inline uint32_t grid_column(const grid *self, float x) {
    return (uint32_t)((int32_t)clamp_f(x * self->cells_per_unit, 0, (float)(int32_t)(self->columns - 3)) + 1);
}

static inline uint32_t grid_row(const grid *self, float y) {
    return (uint32_t)((int32_t)clamp_f(y * self->cells_per_unit, 0, (float)(int32_t)(self->rows - 3)) + 1);
}

static inline uint32_t grid_cell(const grid *self, vec2 point) {
    return grid_row(self, point.y) * self->columns + grid_column(self, point.x);
}

static inline vec2 grid_centre(const grid *self, uint32_t column, uint32_t row) {
    return (vec2){((float)(int32_t)column - 0.5f) * self->cell_size, ((float)(int32_t)row - 0.5f) * self->cell_size};
}

// Finds the first unbroken run of the cells `within` that have any of the bits in a map of one byte a cell, with
// eight spare. It is empty if none has.
cell_span grid_marked_run(const uint8_t *map, uint8_t bits, cell_span within);

// Visits every item in the cells that an area touches: for (grid_walk w = grid_over(g, area); grid_next(&w);) w.item
typedef struct {
    uint32_t item;
    uint32_t next, end, stride;
    uint32_t rows_left, width, columns;
    const uint32_t *row; // the start of the next row's first cell
} grid_walk;

static inline grid_walk grid_over(const grid *self, rect area) {
    uint32_t left = grid_column(self, area.left), top = grid_row(self, area.top);
    return (grid_walk){.stride = 1,
                       .rows_left = grid_row(self, area.bottom) - top + 1,
                       .width = grid_column(self, area.right) - left + 1,
                       .columns = self->columns,
                       .row = &self->start[top * self->columns + left]};
}

static inline bool grid_next(grid_walk *walk) {
    while (walk->next >= walk->end) {
        if (walk->rows_left == 0) return false;
        walk->rows_left--;
        walk->next = walk->row[0] + (walk->next - walk->end);
        walk->end = walk->row[walk->width];
        if (walk->rows_left > 0) walk->row += walk->columns;
    }
    walk->item = walk->next;
    walk->next += walk->stride;
    return true;
}

// How many items such a walk has before it starts.
static inline uint32_t grid_walk_length(const grid_walk *walk) {
    uint32_t total = 0;
    for (uint32_t row = 0; row < walk->rows_left; row++)
        total += walk->row[row * walk->columns + walk->width] - walk->row[(size_t)row * walk->columns];
    return total;
}

static inline uint32_t grid_count_over(const grid *self, rect area) {
    grid_walk walk = grid_over(self, area);
    return grid_walk_length(&walk);
}

// A walk that in a crush visits an evenly spaced sample of at most `most`, which `salt` shifts.
__attribute__((always_inline)) static inline grid_walk grid_sample(const grid *self, rect area, uint32_t most,
                                                                   uint32_t salt) {
    grid_walk walk = grid_over(self, area);
    uint32_t total = grid_walk_length(&walk);
    if (total > most) {
        walk.stride = (total + most - 1) / most;
        walk.next = salt % walk.stride;
    }
    return walk;
}
