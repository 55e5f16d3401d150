// Pieces of food. They grow in patches, drift and sink, are eaten a bite at a time, and spoil.
#pragma once

#include "common/random.h"
#include "server/sim/space/grid.h"
#include "server/sim/state/saved.h"

#define FOOD_FIELDS(X)                             \
    X(vec2, position, )                            \
    X(uint32_t, id, )                              \
    X(uint16_t, moves_left, ) /* till it spoils */ \
    X(uint8_t, kind, )                             \
    X(uint8_t, bites, ) /* at 0, the next sort drops it */
SAVED_STRUCT(food, FOOD_FIELDS);

#define FOOD_STORE_FIELDS(X) X(uint32_t, sorted, ) /* pieces in the grid; newer ones follow */

enum { FOOD_SIGHT = 64 }; // food is small, so even keen eyes see it no farther

typedef struct {
    FOOD_STORE_FIELDS(SAVED_MEMBER)
    food *items, *spare;
    uint32_t count, capacity;
    grid index;
    uint32_t *cells, *order;
    uint8_t *in_sight; // by cell of the animals' grid: a bit for each kind that can be seen from there
} food_store;

void food_create(sim_world *world);
void food_destroy(sim_world *world);
// Stocks a new sea.
void food_begin(sim_world *world);
// Rebuilds the grid of a restored world. False if the pieces are not in its order.
bool food_resume(sim_world *world);
void food_step(sim_world *world);

// False in a sea that is full of food.
bool food_add(sim_world *world, sim_food_kind kind, vec2 position, uint32_t bites);
// Returns how many pieces there was room for.
uint32_t food_scatter(sim_world *world, sim_food_kind kind, vec2 centre, float radius, uint32_t pieces,
                      random_stream *random);
// Each piece within the radius spoils with that chance.
void food_spoil(sim_world *world, vec2 centre, float radius, float chance, random_stream *random);
