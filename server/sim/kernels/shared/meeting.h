// The rule of neighbours, for one animal and one neighbour at a time.
#pragma once

#include "server/sim/kernels/shared/runs.h"

static inline int32_t difference(BULK const uint8_t *column, uint32_t own, uint32_t other) {
    return (int8_t)(column[other] - column[own]);
}

static inline int32_t magnitude(int32_t value) { return max_i(value, -value); }

static inline void meet(const neighbourhood *sea, uint32_t own, int32_t rear_sight, uint32_t other,
                        const steering_rules *rules, animal_sums *sum) {
    int32_t dx = difference(sea->x, own, other), dy = difference(sea->y, own, other);
    int32_t squared = (dx * dx + dy * dy) / SQUARED_STEP;
    if (squared > UINT8_MAX || magnitude(difference(sea->column, own, other)) > 1) return;

    int32_t closeness = rules->closeness[closeness_step(squared)];
    sum->apart_x += dx * closeness;
    sum->apart_y += dy * closeness;

    int32_t dvx = difference(sea->vx, own, other), dvy = difference(sea->vy, own, other);
    int32_t forward = (dx * (int8_t)sea->heading_x[own] + dy * (int8_t)sea->heading_y[own]) >> 4;
    bool in_view = forward > -rear_sight, alike = magnitude(dvx) + magnitude(dvy) < ALIKE_VELOCITY_STEPS;
    if (squared >= rules->cohesion_squared || !in_view || !alike) return;
    int32_t affinity = sea->affinities[sea->slot[other]].by_slot[sea->slot[own]];
    sum->centre_x += dx * affinity;
    sum->centre_y += dy * affinity;
    sum->centre_weight += affinity;

    if (squared < rules->alignment_squared) {
        sum->match_x += dvx * affinity;
        sum->match_y += dvy * affinity;
        sum->match_weight += affinity;
    }
    if (forward > AHEAD_UNITS) {
        sum->ahead_x += dx * closeness;
        sum->ahead_y += dy * closeness;
        sum->ahead_weight += closeness;
    }
}

// The row is one of the run's.
static inline animal_sums sums_for(const neighbourhood *sea, const steering_rules *rules, const run *group,
                                   uint32_t row) {
    animal_sums sum = {0};
    int32_t rear_sight = sea->form[row].rear_sight;
    if (rear_sight == REAR_SIGHT_COARSE) return sum;
    candidates near = run_candidates_for(sea, group, (row_range){row, row + 1});
    for (uint32_t i = 0; i < 3; i++) {
        row_range span = candidates_span(sea, near, i);
        for (uint32_t first = span.first + near.skip; first < span.end; first += near.step)
            for (uint32_t other = first; other < min_u(first + QUAD, span.end); other++)
                meet(sea, row, rear_sight, other, rules, &sum);
    }
#define X(name) sum.name = (int16_t)sum.name;
    NEIGHBOUR_SUMS(X)
#undef X
    return sum;
}
