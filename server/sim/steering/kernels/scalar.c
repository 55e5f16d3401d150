// The reference: one animal and one neighbour at a time, compiled without vectorisation.
#include "server/sim/steering/kernels/runs.h"
#include "server/sim/steering/kernels/swim.h"

#include <stdlib.h>

#define AS_INTEGER(name) int32_t name;
typedef struct {
    NEIGHBOUR_SUMS(AS_INTEGER)
} animal_sums;

static void meet(const packed_animals *packed, uint32_t own, int32_t blind, uint32_t other, const steering_rules *rules,
                 animal_sums *sum) {
    int32_t dx = (int16_t)(packed->x[other] - packed->x[own]), dy = (int16_t)(packed->y[other] - packed->y[own]);
    int32_t across = abs(dx), down = abs(dy), squared = dx * dx + dy * dy;
    if (squared >= FARTHEST * FARTHEST) return;
    int32_t span = across + down + max_i(across, down); // twice the distance, within 12%, with no square root

    int32_t closeness = rules->closeness[min_i(span / 8, 15)];
    sum->apart_x += dx * closeness;
    sum->apart_y += dy * closeness;

    int32_t dvx = packed->vx[other] - packed->vx[own], dvy = packed->vy[other] - packed->vy[own];
    int32_t forward = dx * packed->heading_x[own] + dy * packed->heading_y[own];
    bool in_view = forward > -blind * span, alike = abs(dvx) + abs(dvy) < ALIKE;
    if (squared >= rules->cohesion_squared || !in_view || !alike) return;
    int32_t affinity = rules->regard[packed->slot[other]][packed->slot[own] / 4] >> 2 * (packed->slot[own] % 4) & 3;
    sum->centre_x += dx * affinity;
    sum->centre_y += dy * affinity;
    sum->centre_weight += affinity;

    if (squared < rules->alignment_squared) {
        sum->match_x += dvx * affinity;
        sum->match_y += dvy * affinity;
        sum->match_weight += affinity;
    }
    if (forward > 2 * span) {
        sum->ahead_x += dx * closeness;
        sum->ahead_y += dy * closeness;
        sum->ahead_weight += closeness;
    }
}

static animal_sums sum_for(const animal_store *animals, const packed_animals *packed, const steering_rules *rules,
                           const run *group, uint32_t row) {
    animal_sums sum = {0};
    int32_t blind = animals->hot.form[row].blind;
    if (blind == BLIND_COARSE) return sum;
    candidates near = run_candidates_for(animals, group, (row_range){row, row + 1});
    for (uint32_t i = 0; i < 3; i++) {
        for (uint32_t other = near.spans[i].first + near.skip; other < near.spans[i].end; other += near.step) {
            meet(packed, row, blind, other, rules, &sum);
            if (other + 1 < near.spans[i].end) meet(packed, row, blind, other + 1, rules, &sum);
        }
    }
    return sum;
}

static void sum_neighbours(const animal_store *animals, const packed_animals *packed, const steering_rules *rules,
                           row_range rows, neighbour_sums *sums) {
    for (uint32_t row = rows.first; row < rows.end;) {
        run group = run_from(animals, row, rows.end, rules->salt);
        for (; row < group.rows.end; row++) {
            animal_sums sum = sum_for(animals, packed, rules, &group, row);
#define X(name) sums->name[row - rows.first] = (uint16_t)sum.name;
            NEIGHBOUR_SUMS(X)
#undef X
        }
    }
}

const kernel kernel_scalar = {"scalar", find_movers, copy_chunks, pack, sum_neighbours, swim};
