// Puts the animals' rows back in cell order, drops the dead, and packs what the neighbour kernel reads.
// Only a few in a hundred change cell in a tick, so only those are sorted; the rest are copied in long runs.
#pragma once

#include "server/sim/life/animals.h"

enum { COPY_CHUNK = 16 };

typedef struct {
    uint32_t row, cell;
} mover;

// A chunk of rows to copy. The next step overwrites whatever of it does not belong.
typedef struct {
    uint32_t to, from;
} copy_step;

// Scratch.
typedef struct {
    mover *leaving;                 // by row; each block's are first found at the block's own offset
    mover *arriving, *spare_movers; // by cell
    uint32_t *block_counts;
    int32_t *cell_gains;
    copy_step *steps;
    uint32_t step_count;
} sorter;

void sorter_create(sim_world *world);
void sorter_destroy(sim_world *world);
void animals_sort(sim_world *world);

// The same in two parts: a job for each block, and the rest. No animal may move or be added in between.
void sort_find_movers(void *context, uint32_t block);
void sort_finish(sim_world *world);
