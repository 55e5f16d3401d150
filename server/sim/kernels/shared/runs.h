// Which candidates an animal meets. Every kernel follows these rules, so that all sample a crush alike.
#pragma once

#include "server/sim/kernels/shared/steering.h"

// Animals are alike when their velocities differ by less than this, summed over both axes.
enum { ALIKE_VELOCITY_STEPS = 22 };
// A companion more than this many units in front is ahead.
enum { AHEAD_UNITS = 2 };

// The candidates of some rows: the three spans of rows in and beside their cells. They are taken four at a time from
// the start of each span: every quad or, in a crush, one quad in each `step` rows from `skip` on.
typedef struct {
    uint32_t left, right; // the first cell of the upper span, and the one after its last
    uint32_t step, skip;
} candidates;

// The rows must lie in one row of the grid.
static inline candidates candidates_of(const neighbourhood *sea, row_range rows) {
    return (candidates){sea->cell[rows.first] - sea->columns - 1, sea->cell[rows.end - 1] - sea->columns + 2, QUAD, 0};
}

// From 0, above, to 2, below.
static inline row_range candidates_span(const neighbourhood *sea, candidates near, uint32_t span) {
    return (row_range){sea->start[span * sea->columns + near.left], sea->start[span * sea->columns + near.right]};
}

// The rows of one GROUP whose cells lie close together in one row of the grid.
typedef struct {
    row_range rows;
    candidates near;
} run;

static inline run run_from(const neighbourhood *sea, uint32_t first, uint32_t end, uint32_t salt) {
    const uint32_t widest = 24; // cells
    uint32_t cell = sea->cell[first], to_row_end = sea->columns - cell % sea->columns;
    row_range rows = {first,
                      min_u(min_u(end, (first / GROUP + 1) * GROUP), sea->start[cell + min_u(widest, to_row_end)])};
    run self = {rows, candidates_of(sea, rows)};
    uint32_t total = 0;
    for (uint32_t i = 0; i < 3; i++) {
        row_range span = candidates_span(sea, self.near, i);
        total += span.end - span.first;
    }
    if (total > CRUSH_CAP) {
        uint32_t stride = (total + CRUSH_CAP - 1) / CRUSH_CAP;
        self.near.step = QUAD * stride;
        self.near.skip = QUAD * ((salt + first / GROUP) % stride);
    }
    return self;
}

// Some of a run's rows need meet only the candidates round their own cells, unless the run's are a sample.
static inline candidates run_candidates_for(const neighbourhood *sea, const run *self, row_range rows) {
    return self->near.step == QUAD ? candidates_of(sea, rows) : self->near;
}
