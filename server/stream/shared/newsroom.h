// Keeps the bulletin up to date with a world.
#pragma once

#include "server/stream/shared/lookout.h"
#include "server/stream/source.h"

// A zeroed one is ready for use.
typedef struct {
    bulletin bulletin;
    scene sea; // what the notices are packed from
    uint64_t update;
    buffer draft;

    // The census sweeps the sea, one row of the overview in each update.
    uint32_t next_row;
    uint32_t *crowds;
    uint32_t cell_counts[SCENE_OVERVIEW_ROWS][SCENE_OVERVIEW_COLUMNS];
    uint32_t haunt_counts[LOOK_SLOTS];
} newsroom;

void newsroom_free(newsroom *self);
// `afresh` says that updates have lapsed, so that everything is to be renewed at once.
void newsroom_update(newsroom *self, lookout *from, const sim_summary *world, float speed, bool afresh);
// Publishes a slot's look if it has a new species or a new name. An update does this for every slot.
void newsroom_report_species(newsroom *self, const sim_species *species);
