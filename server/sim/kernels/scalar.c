// The reference: one animal and one neighbour at a time, compiled without vectorisation.
#include "server/sim/kernels/runs.h"
#include "server/sim/kernels/swim.h"

#include <stdlib.h>

#define AS_INTEGER(name) int32_t name;
typedef struct {
    NEIGHBOUR_SUMS(AS_INTEGER)
} animal_sums;

static int32_t difference(const uint8_t *column, uint32_t own, uint32_t other) {
    return (int8_t)(column[other] - column[own]);
}

static void meet(const packed_animals *packed, uint32_t own, int32_t rear_sight, uint32_t other,
                 const steering_rules *rules, animal_sums *sum) {
    int32_t dx = difference(packed->x, own, other), dy = difference(packed->y, own, other);
    int32_t squared = (dx * dx + dy * dy) / SQUARED_STEP;
    if (squared > UINT8_MAX || abs(difference(packed->column, own, other)) > 1) return;

    int32_t closeness = rules->closeness[closeness_step(squared)];
    sum->apart_x += dx * closeness;
    sum->apart_y += dy * closeness;

    int32_t dvx = difference(packed->vx, own, other), dvy = difference(packed->vy, own, other);
    int32_t forward = (dx * (int8_t)packed->heading_x[own] + dy * (int8_t)packed->heading_y[own]) >> 4;
    bool in_view = forward > -rear_sight, alike = abs(dvx) + abs(dvy) < ALIKE_VELOCITY_STEPS;
    if (squared >= rules->cohesion_squared || !in_view || !alike) return;
    int32_t affinity = rules->affinities[packed->slot[other]].by_slot[packed->slot[own]];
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

static animal_sums sum_for(const animal_store *animals, const packed_animals *packed, const steering_rules *rules,
                           const run *group, uint32_t row) {
    animal_sums sum = {0};
    int32_t rear_sight = animals->hot.form[row].rear_sight;
    if (rear_sight == REAR_SIGHT_COARSE) return sum;
    candidates near = run_candidates_for(animals, group, (row_range){row, row + 1});
    for (uint32_t i = 0; i < 3; i++) {
        row_range span = candidates_span(&animals->index, near, i);
        for (uint32_t quad = span.first + near.skip; quad < span.end; quad += near.step)
            for (uint32_t other = quad; other < min_u(quad + QUAD, span.end); other++)
                meet(packed, row, rear_sight, other, rules, &sum);
    }
    return sum;
}

static void sum_neighbours(const animal_store *animals, const packed_animals *packed, const steering_rules *rules,
                           row_range rows, neighbour_sums *sums) {
    for (uint32_t row = rows.first; row < rows.end;) {
        run group = run_from(animals, row, rows.end, rules->salt);
        for (; row < group.rows.end; row++) {
            animal_sums sum = sum_for(animals, packed, rules, &group, row);
#define X(name) sums->name[row % ANIMAL_BLOCK] = (int16_t)sum.name;
            NEIGHBOUR_SUMS(X)
#undef X
        }
    }
}

const kernel kernel_scalar = {"scalar",     find_movers, copy_chunks,    pack, find_turns,
                              find_hunters, count_down,  sum_neighbours, swim, stride};
