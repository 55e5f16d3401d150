// Sums neighbours with consecutive rows in the lanes. Each row has two lanes, and meets two candidates at once, because
// a pair of 16-bit values is broadcast by a plain load. scalar.c says the same one at a time, and is the easier read.
#pragma once

#include "common/memory.h"
#include "server/sim/steering/kernels/runs.h"
#include "server/sim/steering/kernels/wide.h"

#define AS_WIDE(name) wide name;
typedef struct {
    NEIGHBOUR_SUMS(AS_WIDE)
} lane_sums;

typedef struct {
    wide x, y, vx, vy, heading_x, heading_y, blind;
    // Where a lane's species is in the first or the second candidate's row of `regard`: the byte, and the factor that
    // moves its two bits to the top.
    wide first_byte, second_byte, to_top;
    wide alignment_squared, cohesion_squared;
} lanes;

// `absent` is FARTHEST in the lanes that must not meet their candidate, which puts it out of reach.
static inline void meet_pair(const lanes *own, wide absent, const packed_animals *packed, size_t other,
                             const steering_rules *rules, lane_sums *sum) {
    wide dx = wide_repeat_pair(packed->x + other) - own->x, dy = wide_repeat_pair(packed->y + other) - own->y;
    wide across = wide_min(wide_abs(dx), wide_splat(FARTHEST)) | absent,
         down = wide_min(wide_abs(dy), wide_splat(FARTHEST));
    wide squared = across * across + down * down, span = across + down + wide_max(across, down);

    wide closeness = wide_lookup(rules->closeness, wide_min(span >> 3, wide_splat(15)) | NO_BYTE << 8);
    wide close_x = dx * closeness, close_y = dy * closeness;
    sum->apart_x += close_x;
    sum->apart_y += close_y;

    wide dvx = wide_repeat_pair(packed->vx + other) - own->vx, dvy = wide_repeat_pair(packed->vy + other) - own->vy;
    wide forward = dx * own->heading_x + dy * own->heading_y;
    wide_mask companion = wide_less(wide_abs(dvx) + wide_abs(dvy), wide_splat(ALIKE));
    companion = wide_and_less(companion, squared, own->cohesion_squared);
    companion = wide_and_less(companion, (wide){0}, forward + own->blind * span);
    wide regard = wide_lookup(rules->regard[packed->slot[other]], own->first_byte) |
                  wide_lookup(rules->regard[packed->slot[other + 1]], own->second_byte);
    wide affinity = wide_where(companion, regard * own->to_top >> 14);
    sum->centre_x += dx * affinity;
    sum->centre_y += dy * affinity;
    sum->centre_weight += affinity;

    wide_mask aligns = wide_less(squared, own->alignment_squared);
    sum->match_x = wide_add_where(sum->match_x, aligns, dvx * affinity);
    sum->match_y = wide_add_where(sum->match_y, aligns, dvy * affinity);
    sum->match_weight = wide_add_where(sum->match_weight, aligns, affinity);

    wide_mask leads = wide_and_less(companion, span + span, forward);
    sum->ahead_x = wide_add_where(sum->ahead_x, leads, close_x);
    sum->ahead_y = wide_add_where(sum->ahead_y, leads, close_y);
    sum->ahead_weight = wide_add_where(sum->ahead_weight, leads, closeness);
}

static inline wide second_lanes(uint16_t value) { return (wide)((wide_pairs){0} + ((uint32_t)value << 16)); }

static inline lanes load_lanes(const animal_store *animals, const packed_animals *packed, const steering_rules *rules,
                               size_t first) {
    static const uint8_t factors[16] = {64, 16, 4, 1};
    wide_pairs forms;
    memcpy(&forms, animals->hot.form + first, sizeof forms);
    wide slot = wide_load_doubled(packed->slot + first), high_byte = (slot >> 2) << 8 | NO_BYTE;
    return (lanes){.x = wide_load_doubled(packed->x + first),
                   .y = wide_load_doubled(packed->y + first),
                   .vx = wide_load_doubled(packed->vx + first),
                   .vy = wide_load_doubled(packed->vy + first),
                   .heading_x = wide_load_doubled(packed->heading_x + first),
                   .heading_y = wide_load_doubled(packed->heading_y + first),
                   .blind = wide_both_lanes(forms >> 8 * offsetof(animal_form, blind) & 15),
                   .first_byte = high_byte | second_lanes(NO_BYTE << 8),
                   .second_byte = high_byte | (second_lanes(NO_BYTE << 8) ^ NO_BYTE << 8),
                   .to_top = wide_lookup(factors, (slot & 3) | NO_BYTE << 8),
                   .alignment_squared = wide_splat(rules->alignment_squared),
                   .cohesion_squared = wide_splat(rules->cohesion_squared)};
}

static inline wide absent_outside(row_range rows, uint32_t first) {
    static const int16_t counting[GROUP] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    wide place = wide_load_doubled(counting);
    wide_mask inside = wide_less(wide_splat((uint16_t)(rows.first - first - 1)), place);
    inside = wide_and_less(inside, place, wide_splat((uint16_t)(rows.end - first)));
    return wide_where(inside, wide_splat(FARTHEST)) ^ FARTHEST;
}

static inline void meet_all(const lanes *own, wide absent, const packed_animals *packed, candidates near,
                            const steering_rules *rules, lane_sums *sum) {
    const wide by_lone_last[] = {absent, absent | second_lanes(FARTHEST)};
    for (uint32_t i = 0; i < 3; i++)
        for (size_t other = near.spans[i].first + near.skip, end = near.spans[i].end; other < end; other += near.step)
            meet_pair(own, by_lone_last[other + 1 == end], packed, other, rules, sum);
}

// The sums leave the memory bus idle, which is the time to fetch what the next block will need.
PREFETCHER fetch_next_block(const animal_store *animals, const packed_animals *packed, uint32_t first) {
    uint32_t row = min_u(first + ANIMAL_BLOCK, animals->count.sorted);
#define X(type, name) __builtin_prefetch(animals->hot.name + row, 0, 2);
    ANIMAL_COLUMNS(X)
#undef X
    const int16_t *columns[] = {packed->x, packed->y, packed->vx, packed->vy, packed->heading_x, packed->heading_y, packed->slot};
    for (size_t i = 0; i < COUNT_OF(columns); i++) __builtin_prefetch(columns[i] + min_u(row + ANIMAL_BLOCK, animals->count.sorted), 0, 2);
}

static void sum_neighbours(const animal_store *animals, const packed_animals *packed, const steering_rules *rules,
                           row_range rows, neighbour_sums *sums) {
    run current = {.rows = {rows.first, rows.first}};
    for (uint32_t first = rows.first; first < rows.end; first += PAIRS) {
        if (first % GROUP == 0) fetch_next_block(animals, packed, first);
        lanes own = load_lanes(animals, packed, rules, first);
        lane_sums sum = {0};
        uint32_t end = min_u(first + PAIRS, rows.end);
        for (row_range part = {first, first}; part.end < end;) {
            if (part.end == current.rows.end) current = run_from(animals, part.end, rows.end, rules->salt);
            part = (row_range){part.end, min_u(end, current.rows.end)};
            if (rows_are_coarse(animals, part)) continue;
            candidates near = (int)PAIRS == (int)GROUP ? current.near : run_candidates_for(animals, &current, part);
            meet_all(&own, absent_outside(part, first), packed, near, rules, &sum);
        }
#define X(name) memcpy(sums->name + (first - rows.first), &sum.name, sizeof(wide));
        NEIGHBOUR_SUMS(X)
#undef X
    }
}
