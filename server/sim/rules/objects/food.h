// Pieces of food drift, sink and spoil. Algae and detritus grow in patches over the bed.
#pragma once

#include "common/random.h"
#include "server/sim/api/species.h"
#include "server/sim/stores/land.h"

// Stocks a new sea.
void food_begin(sim_world *world);
void food_step(sim_world *world);
// On the growth of a food that grows by itself.
float food_growth_factor(const sim_world *world, sim_food_kind kind);

// False in a sea that is full of food.
bool food_add(sim_world *world, sim_food_kind kind, vec2 position, uint32_t bites);
// Returns how many pieces there was room for.
uint32_t food_scatter(sim_world *world, sim_food_kind kind, vec2 centre, float radius, uint32_t pieces,
                      random_stream *random);
// The same for a command's food, which has room of its own.
uint32_t food_drop(sim_world *world, sim_food_kind kind, vec2 centre, float radius, uint32_t pieces,
                   random_stream *random);
// Each piece within the radius spoils with that chance, and as much of the plankton and krill.
void food_spoil(sim_world *world, vec2 centre, float radius, float chance, random_stream *random);
// How well algae or detritus grows at a point of the bed, from 0 to 1.
float food_yield_of_bed(const land *ground, sim_food_kind kind, uint32_t point);
