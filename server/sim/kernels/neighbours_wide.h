// Sums neighbours with consecutive rows in the lanes. Each row has four byte lanes and meets four candidates at once:
// a plain load broadcasts them, and one instruction weighs and adds them. scalar.c says the same one at a time, and is
// the easier read.
#pragma once

#include "common/memory.h"
#include "server/sim/kernels/affinity_wide.h"
#include "server/sim/kernels/runs.h"

#define AS_WIDE(name) wide name;
typedef struct {
    NEIGHBOUR_SUMS(AS_WIDE)
} lane_sums;

typedef struct {
    wide x, y, vx, vy, column_before;
    wide heading_x, heading_y; // without their signs
    wide_mask leftward, upward;
    wide behind; // minus its rear_sight
    affinity_key slot;
    wide alignment_squared, cohesion_squared;
} lanes;

#define ADD_WEIGHTED(name, weights, x, y)                       \
    sum->name##_x = wide_accumulate(sum->name##_x, weights, x); \
    sum->name##_y = wide_accumulate(sum->name##_y, weights, y)
#define ADD_WEIGHTS(name, weights) sum->name##_weight = wide_accumulate(sum->name##_weight, weights, wide_splat(1))

// `columns` is 3 in the lanes that may meet their candidate, and 0 in the rest.
__attribute__((always_inline)) static inline void meet_quad(const lanes *own, wide columns,
                                                            const packed_animals *packed, size_t other,
                                                            const steering_rules *rules, lane_sums *sum) {
    wide_mask near = wide_and_below(WIDE_ALL, wide_repeat_quad(packed->column + other) - own->column_before, columns);
    wide dx = wide_repeat_quad(packed->x + other) - own->x, dy = wide_repeat_quad(packed->y + other) - own->y;
    wide mirrored_x = wide_negate_where(own->leftward, dx), mirrored_y = wide_negate_where(own->upward, dy);
    wide squared = wide_squared(mirrored_x, mirrored_y);
    wide forward = wide_dot(own->heading_x, own->heading_y, mirrored_x, mirrored_y);

    wide quartered = wide_mean(wide_mean(squared, wide_splat(9)), (wide){0}); // squared / 4 + 3
    wide step = wide_min(wide_min(squared, wide_splat(CLOSENESS_STEPS - 1)), quartered);
    wide closeness = wide_where(near, wide_lookup(rules->closeness, step));
    ADD_WEIGHTED(apart, closeness, dx, dy);

    wide dvx = wide_repeat_quad(packed->vx + other) - own->vx, dvy = wide_repeat_quad(packed->vy + other) - own->vy;
    wide_mask companion =
        wide_and_below(near, wide_add_capped(wide_abs(dvx), wide_abs(dvy)), wide_splat(ALIKE_VELOCITY_STEPS));
    companion = wide_and_less(wide_and_below(companion, squared, own->cohesion_squared), own->behind, forward);
    wide affinity = wide_where(companion, affinity_for(&own->slot, packed->slot + other, rules->affinities));
    ADD_WEIGHTED(centre, affinity, dx, dy);
    ADD_WEIGHTS(centre, affinity);

    wide aligning = wide_where(wide_and_below(WIDE_ALL, squared, own->alignment_squared), affinity);
    ADD_WEIGHTED(match, aligning, dvx, dvy);
    ADD_WEIGHTS(match, aligning);

    wide leading = wide_where(wide_and_less(companion, wide_splat(AHEAD_UNITS), forward), closeness);
    ADD_WEIGHTED(ahead, leading, dx, dy);
    ADD_WEIGHTS(ahead, leading);
}

static inline lanes load_lanes(const packed_animals *packed, const animal_form *forms, const steering_rules *rules,
                               size_t first) {
    wide_quads form;
    memcpy(&form, forms + first, sizeof form);
    wide heading_x = wide_spread(packed->heading_x + first), heading_y = wide_spread(packed->heading_y + first);
    return (lanes){.x = wide_spread(packed->x + first),
                   .y = wide_spread(packed->y + first),
                   .vx = wide_spread(packed->vx + first),
                   .vy = wide_spread(packed->vy + first),
                   .column_before = wide_spread(packed->column + first) - 1,
                   .heading_x = wide_abs(heading_x),
                   .heading_y = wide_abs(heading_y),
                   .leftward = wide_and_less(WIDE_ALL, heading_x, (wide){0}),
                   .upward = wide_and_less(WIDE_ALL, heading_y, (wide){0}),
                   .behind = -(wide)((form >> 8 * offsetof(animal_form, rear_sight) & 0xff) * 0x01010101),
                   .slot = affinity_key_of(wide_spread(packed->slot + first)),
                   .alignment_squared = wide_splat(rules->alignment_squared),
                   .cohesion_squared = wide_splat(rules->cohesion_squared)};
}

static inline wide columns_for(row_range rows, uint32_t first) {
    static const uint8_t counting[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    wide place = wide_spread(counting) - (uint8_t)(rows.first - first);
    return wide_where(wide_and_below(WIDE_ALL, place, wide_splat((uint8_t)(rows.end - rows.first))), wide_splat(3));
}

static inline void meet_span(const lanes *own, wide columns, const packed_animals *packed, row_range span,
                             candidates near, const steering_rules *rules, lane_sums *sum) {
    static const uint32_t first_lanes[QUAD + 1] = {0, 0xff, 0xffff, 0xffffff, 0xffffffff};
    for (uint32_t other = span.first + near.skip; other < span.end; other += near.step)
        meet_quad(own, columns & wide_in_each_quad(first_lanes[min_u(span.end - other, QUAD)]), packed, other, rules,
                  sum);
}

// The sums leave the memory bus idle, which is the time to fetch what the next block will need.
PREFETCHER fetch_next_block(const animal_store *animals, uint32_t first) {
    uint32_t row = min_u(first + ANIMAL_BLOCK, animals->count.sorted);
#define X(type, name) __builtin_prefetch(animals->hot.name + row, 0, 2);
    ANIMAL_COLUMNS(X)
#undef X
}

static void sum_neighbours(const animal_store *animals, const packed_animals *packed, const steering_rules *rules,
                           row_range rows, neighbour_sums *sums) {
    run current = {.rows = {rows.first, rows.first}};
    // Lanes are aligned, so that none reads a row of the next block, which another thread may be writing.
    for (uint32_t first = rows.first / QUADS * QUADS; first < rows.end; first += QUADS) {
        if (first % GROUP == 0) fetch_next_block(animals, first);
        lane_sums sum = {0};
        uint32_t end = min_u(first + QUADS, rows.end);
        for (row_range part = {.end = max_u(first, rows.first)}; part.end < end;) {
            if (part.end == current.rows.end) current = run_from(animals, part.end, rows.end, rules->salt);
            part = (row_range){part.end, min_u(end, current.rows.end)};
            if (rows_are_coarse(animals, part)) continue;
            candidates near = (int)QUADS == (int)GROUP ? current.near : run_candidates_for(animals, &current, part);
            lanes own = load_lanes(packed, animals->hot.form, rules, first);
            wide columns = columns_for(part, first);
            for (uint32_t i = 0; i < 3; i++)
                meet_span(&own, columns, packed, candidates_span(&animals->index, near, i), near, rules, &sum);
        }
#define X(name) wide_store_totals(sums->name + first % ANIMAL_BLOCK, sum.name);
        NEIGHBOUR_SUMS(X)
#undef X
    }
}
