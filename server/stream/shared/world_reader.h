// Reads what is in an area of the world, into room that is kept from one look to the next.
#pragma once

#include "protocol/frame/roster.h"
#include "server/sim/sim.h"

enum { WORLD_READER_MOST_SQUARES = 64 };

// Things of one kind, grouped by the square that they are in.
typedef struct {
    buffer things;
    uint32_t starts[WORLD_READER_MOST_SQUARES + 1];
} world_reader_groups;

// A zeroed one needs only its world. What it returns holds until its next look or survey.
typedef struct {
    const sim_world *world;
    buffer found;
    world_reader_groups animals, food;
    roster present;
} world_reader;

void world_reader_free(world_reader *self);

const sim_animal *world_reader_animals(world_reader *self, rect area, size_t *count);

// Reads the animals and food of a row of squares, from `first` rightward. Their side is a power of two. The world
// keeps its animals row by row, so this is several times faster than a look at each square.
void world_reader_survey(world_reader *self, rect first, uint32_t squares);
const sim_animal *world_reader_animals_in_square(const world_reader *self, uint32_t square, size_t *count);
const sim_food *world_reader_food_in_square(const world_reader *self, uint32_t square, size_t *count);

// The things of the format's kind in a tile, quantised. Animals and food are those of a square of the latest survey.
const roster *world_reader_roster(world_reader *self, const roster_format *format, tile_key tile, uint32_t square);
// The largest of the objects that stay put and have their position in the area, as a scenery tile would list them.
const roster *world_reader_fixtures(world_reader *self, rect area);
