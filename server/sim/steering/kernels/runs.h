// Which candidates the rows of one group of LANES meet. Every kernel follows these rules, so that a crush is sampled
// alike by all.
#pragma once

#include "server/sim/steering/kernel.h"

// Animals are alike when their velocities differ by less than this, summed over both axes.
enum { ALIKE = 22 };

// Consecutive rows whose cells lie close together in one row of the grid. Their candidates are the three spans of rows
// in and beside those cells: all of them or, in a crush, every stride-th from `skip` on.
typedef struct {
    row_range rows;
    row_range spans[3];
    uint32_t stride, skip;
} run;

static inline run run_from(const animal_store *animals, uint32_t first, uint32_t group_end, uint32_t salt) {
    const uint32_t *cell = animals->hot.cell, *start = animals->index.start;
    uint32_t columns = animals->index.columns, row_end = (cell[first] / columns + 1) * columns;
    uint32_t end = min_u(group_end, start[min_u(row_end, cell[first] + 24)]);
    run self = {.rows = {first, end}, .stride = 1};
    uint32_t left = cell[first] - columns - 1, right = cell[end - 1] - columns + 2, total = 0;
    for (uint32_t i = 0; i < 3; i++) {
        self.spans[i] = (row_range){start[left + i * columns], start[right + i * columns]};
        total += self.spans[i].end - self.spans[i].first;
    }
    if (total > CRUSH_CAP) {
        self.stride = (total + CRUSH_CAP - 1) / CRUSH_CAP;
        self.skip = (salt + first / LANES) % self.stride;
    }
    return self;
}

// A coarse animal gives its neighbours no weight, so a run of only such animals need not look.
static inline bool run_is_coarse(const animal_store *animals, row_range rows) {
    for (uint32_t row = rows.first; row < rows.end; row++)
        if (animals->hot.form[row].blind != BLIND_COARSE) return false;
    return true;
}
