// Keeps what is known of the whole sea up to date with a world.
#pragma once

#include "server/stream/shared/sights.h"

// A zeroed one is ready for use.
typedef struct {
    whole_sea whole_sea;
    scene sea; // what the notices are packed from
    uint64_t update;
    buffer packing, bits;
    uint64_t arrivals[LOOK_SLOTS]; // the tick of each slot's latest, or 0

    // The census sweeps the sea, one row of the overview in each update.
    uint32_t next_row;
    census census;
    sights sights;
    uint64_t strip_members[COARSE_STRIPS]; // a hash of the ids that each was published with
} sea_notices;

void sea_notices_free(sea_notices *self);
// `afresh` says that updates have lapsed, so that everything is to be renewed at once.
void sea_notices_update(sea_notices *self, world_reader *from, const sim_summary *world, float speed, bool afresh);
// Before the first update: counts so many more rows of the overview. Returns whether that completed it.
bool sea_notices_survey(sea_notices *self, world_reader *from, const sim_summary *world, uint32_t rows);
// Reads the world's latest records for founders that came from the open ocean. It may read the same ones again.
void sea_notices_note_arrivals(sea_notices *self, const sim_world *world);
// Publishes a slot's look if it has changed enough. An update does this for every slot.
void sea_notices_report_species(sea_notices *self, const sim_world *world, const sim_species *species);
