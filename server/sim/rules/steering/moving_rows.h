// Which rows move in this tick, and how far in time.
#pragma once

#include "server/sim/world.h"

// `ticks` is 1, or a whole round's for rows that stride.
typedef void moving_rows_job(void *context, row_range rows, uint32_t ticks);

static inline marked_walk planned_rows(const sim_world *world, uint32_t block, uint8_t bits) {
    return animals_marked(&world->animals, block_rows(block, world->animals.count.sorted), world->round.cells, bits);
}

// Runs the job for each stretch of one block's rows that moves.
static inline void for_moving_rows(const sim_world *world, uint32_t block, moving_rows_job *job, void *context) {
    if (!world->round.under_way) {
        job(context, block_rows(block, world->animals.count.sorted), 1);
        return;
    }
    for (marked_walk walk = planned_rows(world, block, CELL_WATCHED); animals_next_marked(&walk);)
        job(context, walk.rows, 1);
    uint8_t striding = round_striding_now(&world->round);
    if (!striding) return;
    for (marked_walk walk = planned_rows(world, block, striding); animals_next_marked(&walk);)
        job(context, walk.rows, ROUND_TICKS);
}
