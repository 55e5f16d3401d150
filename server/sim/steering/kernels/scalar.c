// The reference: one animal and one neighbour at a time, compiled without vectorisation.
#include "server/sim/steering/kernels/runs.h"
#include "server/sim/steering/kernels/swim.h"

#include <stdlib.h>

#define AS_INTEGER(name) int32_t name;
typedef struct {
    NEIGHBOUR_SUMS(AS_INTEGER)
} animal_sums;

static int32_t saturated(int32_t sum) { return clamp_i(sum, INT16_MIN, INT16_MAX); }

static void meet(const packed_animals *packed, uint32_t own, int32_t blind, uint32_t other, const steering_rules *rules,
                 animal_sums *sum) {
    int32_t dx = (int16_t)(packed->x[other] - packed->x[own]), dy = (int16_t)(packed->y[other] - packed->y[own]);
    int32_t across = abs(dx), down = abs(dy), squared = dx * dx + dy * dy;
    if (squared >= FARTHEST * FARTHEST) return;
    int32_t span = across + down + max_i(across, down); // twice the distance, within 12%, with no square root

    int32_t closeness = rules->closeness[min_i(span / 8, 15)];
    sum->apart_x = saturated(sum->apart_x + dx * closeness);
    sum->apart_y = saturated(sum->apart_y + dy * closeness);

    int32_t dvx = packed->vx[other] - packed->vx[own], dvy = packed->vy[other] - packed->vy[own];
    int32_t forward = dx * packed->heading_x[own] + dy * packed->heading_y[own];
    int32_t affinity = rules->regard[packed->slot[other]][packed->slot[own]];
    bool in_view = forward > -blind * span, alike = abs(dvx) + abs(dvy) < ALIKE;
    if (squared >= rules->cohesion_squared || !in_view || !alike || affinity == 0) return;
    sum->centre_x = saturated(sum->centre_x + dx * affinity);
    sum->centre_y = saturated(sum->centre_y + dy * affinity);
    sum->centre_weight += affinity;

    if (squared < rules->alignment_squared) {
        sum->match_x += dvx * affinity;
        sum->match_y += dvy * affinity;
        sum->match_weight += affinity;
    }
    if (forward > 2 * span && squared < sum->ahead) {
        sum->ahead = squared;
        sum->ahead_x = dx;
        sum->ahead_y = dy;
    }
}

// Of its run's candidates, an animal need meet only those in the nine cells round its own.
static animal_sums sum_for(const animal_store *animals, const packed_animals *packed, const steering_rules *rules,
                           const run *near, uint32_t row) {
    animal_sums sum = {.ahead = NOBODY_AHEAD};
    const grid *index = &animals->index;
    int32_t blind = animals->hot.form[row].blind;
    if (blind == BLIND_COARSE) return sum;
    for (uint32_t i = 0; i < 3; i++) {
        uint32_t middle = animals->hot.cell[row] + i * index->columns - index->columns;
        uint32_t other = near->stride == 1 ? index->start[middle - 1] : near->spans[i].first + near->skip;
        for (; other < index->start[middle + 2]; other += near->stride) meet(packed, row, blind, other, rules, &sum);
    }
    return sum;
}

static void sum_neighbours(const animal_store *animals, const packed_animals *packed, const steering_rules *rules,
                           row_range rows, neighbour_sums *sums) {
    for (uint32_t row = rows.first; row < rows.end;) {
        run near = run_from(animals, row, min_u((row / LANES + 1) * LANES, rows.end), rules->salt);
        for (; row < near.rows.end; row++) {
            animal_sums sum = sum_for(animals, packed, rules, &near, row);
#define X(name) sums->name[row - rows.first] = (int16_t)sum.name;
            NEIGHBOUR_SUMS(X)
#undef X
        }
    }
}

const kernel kernel_scalar = {"scalar", find_cells, pack, sum_neighbours, swim};
