// Reads what is in an area of the world, into room that is kept from one look to the next.
#pragma once

#include "protocol/frame/roster.h"
#include "server/sim/sim.h"

// A zeroed one needs only its world. What it returns holds until its next look for the same kind of thing.
typedef struct {
    const sim_world *world;
    buffer animals, food, objects;
    roster present;
} lookout;

void lookout_free(lookout *self);

const sim_animal *lookout_animals(lookout *self, rect area, size_t *count);
const sim_food *lookout_food(lookout *self, rect area, size_t *count);
// The things of the format's kind in a tile, quantised.
const roster *lookout_roster(lookout *self, const roster_format *format, tile_key tile);
