// The move of shared/swimming.h, as loops over rows that vectorise.
#pragma once

#include "server/sim/kernels/rows.h"
#include "server/sim/kernels/shared/swimming.h"
#include "server/sim/stores/round.h"

// The pulls start at the first row.
static void accelerate_rows(const animal_columns *columns, const steering_rules *given, row_range rows,
                            const float *pull_x, const float *pull_y, move_length move) {
    const steering_rules rules = *given;
    const animal_columns hot = *columns;
    INDEPENDENT_ROWS
    for (size_t i = 0; i < rows.end - rows.first; i++) {
        size_t row = rows.first + i;
        motion self = {hot.x[row], hot.y[row], hot.vx[row], hot.vy[row], hot.force_x[row], hot.force_y[row]};
        accelerate(&self, &rules, (vec2){pull_x[i], pull_y[i]}, word_at(hot.style + row), move);
        hot.force_x[row] = self.force_x;
        hot.force_y[row] = self.force_y;
        hot.vx[row] = self.vx;
        hot.vy[row] = self.vy;
    }
}

static void advance_rows(const animal_columns *columns, vec2 size, row_range rows, move_length move) {
    const animal_columns hot = *columns;
    INDEPENDENT_ROWS
    for (size_t row = rows.first; row < rows.end; row++) {
        motion self = {.x = hot.x[row], .y = hot.y[row], .vx = hot.vx[row], .vy = hot.vy[row]};
        advance(&self, size, word_at(hot.status + row), move);
        hot.vx[row] = self.vx;
        hot.vy[row] = self.vy;
        hot.x[row] = self.x;
        hot.y[row] = self.y;
    }
}

// Three short loops beat one long one, in which the processor could not overlap the roots and divisions of many rows.
static void swim(animal_store *animals, const steering_rules *given, row_range rows, const neighbour_sums *sums) {
    const steering_rules rules = *given;
    const animal_columns hot = animals->hot;
    int32_t drafting[ANIMAL_BLOCK];
    float pull_x[ANIMAL_BLOCK], pull_y[ANIMAL_BLOCK];
    size_t count = rows.end - rows.first, first_sum = rows.first % ANIMAL_BLOCK;
    INDEPENDENT_ROWS
    for (size_t i = 0; i < count; i++) {
        size_t row = rows.first + i;
#define X(name) sums->name[first_sum + i],
        swimmer self = steer(&rules, (vec2){hot.vx[row], hot.vy[row]}, (vec2){hot.urge_x[row], hot.urge_y[row]},
                             (animal_sums){NEIGHBOUR_SUMS(X)}, word_at(hot.style + row), word_at(hot.form + row));
#undef X
        drafting[i] = self.drafting;
        pull_x[i] = self.force_x;
        pull_y[i] = self.force_y;
    }
    uint8_t *flags = animals->drafting + rows.first;
    for (size_t i = 0; i < count; i++) flags[i] = (uint8_t)drafting[i];
    accelerate_rows(&animals->hot, given, rows, pull_x, pull_y, move_of(given, 1));
    advance_rows(&animals->hot, given->size, rows, move_of(given, 1));
}

static void stride(animal_store *animals, const steering_rules *rules, row_range rows) {
    const animal_columns *hot = &animals->hot;
    memset(animals->drafting + rows.first, 0, rows.end - rows.first);
    accelerate_rows(hot, rules, rows, hot->urge_x + rows.first, hot->urge_y + rows.first, move_of(rules, ROUND_TICKS));
    advance_rows(hot, rules->size, rows, move_of(rules, ROUND_TICKS));
}
