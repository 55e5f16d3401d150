// Puts the animals' rows back in cell order, drops the dead and, at full detail, packs what the neighbour kernel reads.
// Few change cell between two sorts, so only those are sorted; the rest are copied in long runs.
#pragma once

#include "server/sim/life/animals.h"
#include "server/sim/space/radix_sort.h"

enum { COPY_CHUNK = 16, MOST_SORT_SHARES = 16 };

typedef struct {
    uint32_t row, cell;
} mover;

// A chunk of rows to copy. The next step overwrites whatever of it does not belong.
typedef struct {
    uint32_t to, from;
} copy_step;

// One thread's stretch of cells. How the cells are shared out does not change the result.
typedef struct {
    cell_span cells;
    row_range old_rows, new_rows;
    const copy_step *steps;
    uint32_t step_count;
} sort_share;

// Scratch.
typedef struct {
    mover *movers; // by row
    uint32_t *block_counts, mover_count;
    sort_share shares[MOST_SORT_SHARES];
    // Each share has its own stretch of these.
    uint32_t *leaving;
    keyed *arriving, *spare_arriving;
    int32_t *cell_gains;
    copy_step *steps;
} sorter;

void sorter_create(sim_world *world);
void sorter_destroy(sim_world *world);
void animals_sort(sim_world *world);

// The same in two parts: a job for each block, and the rest. No animal may move or be added in between.
void sort_find_movers(void *context, uint32_t block);
void sort_finish(sim_world *world);
