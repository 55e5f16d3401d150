// Counts the whole sea in the overview's cells, a row at a time, so that no update pays for all of it.
#pragma once

#include "protocol/frame/coarse.h"
#include "server/stream/shared/world_reader.h"
#include "server/stream/source.h"

typedef struct {
    uint32_t total;
    scene_cluster commonest; // its count is 0 in an empty cell
    uint32_t afraid;         // of those
    sim_animal attacker;     // the longest in a chase or a frenzy; its length is 0 if there is none
    uint64_t tick;           // at which it was counted
} census_cell;

typedef struct {
    uint32_t count;
    uint8_t column, row;
} census_haunt;

// A zeroed one needs only its crowds.
typedef struct {
    census_cell cells[SCENE_OVERVIEW_ROWS][SCENE_OVERVIEW_COLUMNS];
    coarse_cell band[COARSE_BAND_ROWS * SCENE_OVERVIEW_COLUMNS]; // of the latest row
    census_haunt haunts[LOOK_SLOTS];                             // the cell with most of each species so far
    uint32_t *crowds;                                            // as in whole_sea, so far
} census;

// Rows are counted in order, and row 0 starts afresh.
void census_count_row(census *self, world_reader *from, const whole_sea *sea, uint32_t row);
