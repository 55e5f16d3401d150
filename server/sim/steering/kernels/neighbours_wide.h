// Sums neighbours with sixteen consecutive rows in the lanes, and each candidate broadcast to them.
// scalar.c says the same for one animal at a time, and is the easier read.
#pragma once

#include "server/sim/steering/kernels/runs.h"
#include "server/sim/steering/kernels/wide.h"

#define AS_WIDE(name) wide name;
typedef struct {
    NEIGHBOUR_SUMS(AS_WIDE)
} lane_sums;

typedef struct {
    wide x, y, vx, vy, heading_x, heading_y, slot, blind;
    wide absent; // FARTHEST in lanes outside the run, which puts every candidate out of their reach
    wide alignment_squared, cohesion_squared;
} lanes;

static inline void meet(const lanes *own, const packed_animals *packed, uint32_t other, const steering_rules *rules,
                        lane_sums *sum) {
    const wide zero = {0}, farthest = wide_splat(FARTHEST);
    wide dx = wide_wrapping_sub(wide_splat(packed->x[other]), own->x);
    wide dy = wide_wrapping_sub(wide_splat(packed->y[other]), own->y);
    wide across = wide_unsigned_min(wide_abs(dx), farthest) | own->absent,
         down = wide_unsigned_min(wide_abs(dy), farthest);
    wide squared = across * across + down * down, span = across + down + wide_max(across, down);

    wide closeness = wide_lookup_16(rules->closeness, wide_unsigned_min(span >> 3, wide_splat(15)));
    sum->apart_x = wide_saturating_add(sum->apart_x, dx * closeness);
    sum->apart_y = wide_saturating_add(sum->apart_y, dy * closeness);

    wide dvx = packed->vx[other] - own->vx, dvy = packed->vy[other] - own->vy;
    wide forward =
        (wide)((wide_unsigned)dx * (wide_unsigned)own->heading_x + (wide_unsigned)dy * (wide_unsigned)own->heading_y);
    wide_mask companion = wide_less(squared, own->cohesion_squared);
    companion = wide_and_less(companion, own->blind * span, forward);
    companion = wide_and_less(companion, wide_abs(dvx) + wide_abs(dvy), wide_splat(ALIKE));
    wide affinity = wide_select(companion, wide_lookup_64(rules->regard[packed->slot[other]], own->slot), zero);
    sum->centre_x = wide_saturating_add(sum->centre_x, dx * affinity);
    sum->centre_y = wide_saturating_add(sum->centre_y, dy * affinity);
    sum->centre_weight += affinity;

    wide close_affinity = wide_select(wide_less(squared, own->alignment_squared), affinity, zero);
    sum->match_x += dvx * close_affinity;
    sum->match_y += dvy * close_affinity;
    sum->match_weight += close_affinity;

    wide_mask leads = wide_and_less(wide_less(zero, affinity), span + span, forward);
    leads = wide_and_less(leads, squared, sum->ahead);
    sum->ahead = wide_select(leads, squared, sum->ahead);
    sum->ahead_x = wide_select(leads, dx, sum->ahead_x);
    sum->ahead_y = wide_select(leads, dy, sum->ahead_y);
}

static inline lanes load_lanes(const animal_store *animals, const packed_animals *packed, const steering_rules *rules,
                               uint32_t first) {
    int16_t blind[LANES];
    for (uint32_t lane = 0; lane < LANES; lane++)
        blind[lane] = (int16_t) - (animals->hot.form[first + lane].blind & 15);
    return (lanes){.x = wide_load(packed->x + first),
                   .y = wide_load(packed->y + first),
                   .vx = wide_load(packed->vx + first),
                   .vy = wide_load(packed->vy + first),
                   .heading_x = wide_load(packed->heading_x + first),
                   .heading_y = wide_load(packed->heading_y + first),
                   .slot = wide_load(packed->slot + first),
                   .blind = wide_load(blind),
                   .alignment_squared = wide_splat(rules->alignment_squared),
                   .cohesion_squared = wide_splat(rules->cohesion_squared)};
}

static inline wide lanes_outside(row_range rows, uint32_t group_first) {
    const wide lane = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    wide_mask inside = wide_less(wide_splat((int16_t)(rows.first - group_first - 1)), lane);
    inside = wide_and_less(inside, lane, wide_splat((int16_t)(rows.end - group_first)));
    return wide_select(inside, (wide){0}, wide_splat(FARTHEST));
}

static void sum_neighbours(const animal_store *animals, const packed_animals *packed, const steering_rules *rules,
                           row_range rows, neighbour_sums *sums) {
    for (uint32_t first = rows.first; first < rows.end; first += LANES) {
        uint32_t group_end = min_u(first + LANES, rows.end);
        lanes own = load_lanes(animals, packed, rules, first);
        lane_sums sum = {.ahead = wide_splat(NOBODY_AHEAD)};
        for (uint32_t row = first; row < group_end;) {
            run near = run_from(animals, row, group_end, rules->salt);
            row = near.rows.end;
            if (run_is_coarse(animals, near.rows)) continue;
            own.absent = lanes_outside(near.rows, first);
            for (uint32_t i = 0; i < 3; i++)
                for (uint32_t other = near.spans[i].first + near.skip; other < near.spans[i].end; other += near.stride)
                    meet(&own, packed, other, rules, &sum);
        }
#define X(name) memcpy(sums->name + (first - rows.first), &sum.name, sizeof(wide));
        NEIGHBOUR_SUMS(X)
#undef X
    }
}
