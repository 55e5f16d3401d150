// Sums neighbours with consecutive rows in the lanes. Each row has four byte lanes and meets four candidates at once:
// a plain load broadcasts them, and one instruction weighs and adds them. shared/meeting.h says the same one at a
// time, and is the easier read.
#pragma once

#include "common/memory.h"
#include "server/sim/kernels/affinity_wide.h"
#include "server/sim/kernels/shared/runs.h"

#define AS_WIDE(name) wide_sums name;
typedef struct {
    NEIGHBOUR_SUMS(AS_WIDE)
    wide affinities, alignings; // two of the weights are small, and stay in their lanes until the end
} lane_sums;
// Each of three spans may round up by a quad.
_Static_assert((CRUSH_CAP / QUAD + 3) * AFFINITY_MOST <= UINT8_MAX, "a lane's affinities add up within a byte");

// The column and the squared radii are ranks, for wide_and_below.
typedef struct {
    wide x, y, vx, vy, column_before;
    wide heading_x, heading_y; // without their signs
    wide_mask leftward, upward;
    wide behind; // minus its rear_sight
    affinity_key slot;
    wide alignment_squared, cohesion_squared;
} lanes;

// The rules' closeness, in the form that is quickest to look up by a squared distance.
#if WIDE_BYTES == 64

static inline wide closeness_table(const steering_rules *rules) {
    wide table;
    for (int32_t squared = 0; squared < WIDE_BYTES; squared++)
        table[squared] = rules->closeness[closeness_step(squared)];
    return table;
}

static inline wide closeness_at(const wide *table, wide squared) {
    return (wide)_mm512_permutexvar_epi8((native)wide_min(squared, wide_splat(WIDE_BYTES - 1)), (native)*table);
}

#else

static inline wide closeness_table(const steering_rules *rules) {
    wide table = {0};
    memcpy(&table, rules->closeness, CLOSENESS_STEPS);
    return table;
}

static inline wide closeness_at(const wide *table, wide squared) {
    wide quartered = wide_mean(wide_mean(squared, wide_splat(9)), (wide){0}); // squared / 4 + 3
    return wide_lookup((const uint8_t *)table, wide_min(wide_min(squared, wide_splat(CLOSENESS_STEPS - 1)), quartered));
}

#endif

#define ADD_WEIGHTED(name, weights, x, y)                       \
    sum->name##_x = wide_accumulate(sum->name##_x, weights, x); \
    sum->name##_y = wide_accumulate(sum->name##_y, weights, y)

// `columns` is the rank of 3 in the lanes that may meet their candidate, and of 0 in the rest.
__attribute__((always_inline)) static inline void meet_quad(const lanes *own, wide columns, const neighbourhood *sea,
                                                            size_t other, const wide *closenesses, lane_sums *sum) {
    wide_mask near = wide_and_below(WIDE_ALL, wide_repeat_quad(sea->column + other) - own->column_before, columns);
    wide dx = wide_repeat_quad(sea->x + other) - own->x, dy = wide_repeat_quad(sea->y + other) - own->y;
    wide mirrored_x = wide_negate_where(own->leftward, dx), mirrored_y = wide_negate_where(own->upward, dy);
    wide squared = wide_squared(mirrored_x, mirrored_y), distance_rank = wide_rank(squared);
    wide forward = wide_dot(own->heading_x, own->heading_y, mirrored_x, mirrored_y);

    wide closeness = wide_where(near, closeness_at(closenesses, squared));
    ADD_WEIGHTED(apart, closeness, dx, dy);

    wide dvx = wide_repeat_quad(sea->vx + other) - own->vx, dvy = wide_repeat_quad(sea->vy + other) - own->vy;
    wide_mask companion = wide_and_below(near, wide_rank(wide_add_capped(wide_abs(dvx), wide_abs(dvy))),
                                         wide_rank(wide_splat(ALIKE_VELOCITY_STEPS)));
    companion = wide_and_less(wide_and_below(companion, distance_rank, own->cohesion_squared), own->behind, forward);
    wide affinity = wide_where(companion, affinity_for(&own->slot, sea->slot + other, sea->affinities));
    ADD_WEIGHTED(centre, affinity, dx, dy);
    sum->affinities += affinity;

    wide aligning = wide_where(wide_and_below(WIDE_ALL, distance_rank, own->alignment_squared), affinity);
    ADD_WEIGHTED(match, aligning, dvx, dvy);
    sum->alignings += aligning;

    wide leading = wide_where(wide_and_less(companion, wide_splat(AHEAD_UNITS), forward), closeness);
    ADD_WEIGHTED(ahead, leading, dx, dy);
    sum->ahead_weight = wide_accumulate(sum->ahead_weight, leading, wide_splat(1));
}

static inline lanes load_lanes(const neighbourhood *sea, const steering_rules *rules, size_t first) {
    wide_quads form;
    memcpy(&form, sea->form + first, sizeof form);
    wide heading_x = wide_spread(sea->heading_x + first), heading_y = wide_spread(sea->heading_y + first);
    return (lanes){.x = wide_spread(sea->x + first),
                   .y = wide_spread(sea->y + first),
                   .vx = wide_spread(sea->vx + first),
                   .vy = wide_spread(sea->vy + first),
                   .column_before = wide_rank(wide_spread(sea->column + first) - 1),
                   .heading_x = wide_abs(heading_x),
                   .heading_y = wide_abs(heading_y),
                   .leftward = wide_and_less(WIDE_ALL, heading_x, (wide){0}),
                   .upward = wide_and_less(WIDE_ALL, heading_y, (wide){0}),
                   .behind = -(wide)((form >> 8 * offsetof(animal_form, rear_sight) & 0xff) * 0x01010101),
                   .slot = affinity_key_of(wide_spread(sea->slot + first)),
                   .alignment_squared = wide_rank(wide_splat(rules->alignment_squared)),
                   .cohesion_squared = wide_rank(wide_splat(rules->cohesion_squared))};
}

static inline wide columns_for(row_range rows, uint32_t first) {
    static const uint8_t counting[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    wide place = wide_spread(counting) - (uint8_t)(rows.first - first);
    wide_mask in_use =
        wide_and_below(WIDE_ALL, wide_rank(place), wide_rank(wide_splat((uint8_t)(rows.end - rows.first))));
    return wide_rank(wide_where(in_use, wide_splat(3)));
}

static inline void meet_span(const lanes *own, wide columns, const neighbourhood *sea, row_range span, candidates near,
                             const wide *closenesses, lane_sums *sum) {
    // Only the bits of a 3 are cleared, which leaves a rank a rank.
    static const uint32_t first_lanes[QUAD + 1] = {0xfcfcfcfc, 0xfcfcfcff, 0xfcfcffff, 0xfcffffff, 0xffffffff};
    for (uint32_t other = span.first + near.skip; other < span.end; other += near.step)
        meet_quad(own, columns & wide_in_each_quad(first_lanes[min_u(span.end - other, QUAD)]), sea, other, closenesses,
                  sum);
}

// A coarse animal gives its neighbours no weight, so rows of only such animals need not look.
static inline bool rows_are_coarse(const neighbourhood *sea, row_range rows) {
    for (uint32_t row = rows.first; row < rows.end; row++)
        if (sea->form[row].rear_sight != REAR_SIGHT_COARSE) return false;
    return true;
}

static void sum_neighbours(const animal_store *animals, const neighbourhood *given, const steering_rules *rules,
                           row_range rows, neighbour_sums *sums) {
    const neighbourhood sea = *given;
    const wide closenesses = closeness_table(rules);
    run current = {.rows = {rows.first, rows.first}};
    // Lanes are aligned, so that none reads a row of the next block, which another thread may be writing.
    for (uint32_t first = rows.first / QUADS * QUADS; first < rows.end; first += QUADS) {
        // The sums leave the memory bus idle, which is the time to fetch what the next block will need.
        if (first % LINE_ROWS == 0 && rows.end - rows.first == ANIMAL_BLOCK)
            animals_fetch_line(animals, min_u(first + ANIMAL_BLOCK, animals->count.sorted));
        lane_sums sum = {0};
        uint32_t end = min_u(first + QUADS, rows.end);
        for (row_range part = {.end = max_u(first, rows.first)}; part.end < end;) {
            if (part.end == current.rows.end) current = run_from(&sea, part.end, rows.end, rules->salt);
            part = (row_range){part.end, min_u(end, current.rows.end)};
            if (rows_are_coarse(&sea, part)) continue;
            candidates near = (int)QUADS == (int)GROUP ? current.near : run_candidates_for(&sea, &current, part);
            lanes own = load_lanes(&sea, rules, first);
            wide columns = columns_for(part, first);
            for (uint32_t i = 0; i < 3; i++)
                meet_span(&own, columns, &sea, candidates_span(&sea, near, i), near, &closenesses, &sum);
        }
        sum.centre_weight = wide_accumulate(sum.centre_weight, sum.affinities, wide_splat(1));
        sum.match_weight = wide_accumulate(sum.match_weight, sum.alignings, wide_splat(1));
#define X(name) wide_store_totals(sums->name + first % ANIMAL_BLOCK, sum.name);
        NEIGHBOUR_SUMS(X)
#undef X
    }
}
