// The sort's scratch space.
#pragma once

#include "server/sim/geometry/radix_sort.h"
#include "server/sim/stores/animals.h"

enum { COPY_CHUNK = 16, MOST_SORT_SHARES = 16 };

typedef struct {
    uint32_t row, cell, handle;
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

void sorter_create(sorter *self, const animal_store *animals);
void sorter_destroy(sorter *self);
