// Pieces of food. Each is eaten a bite at a time.
#pragma once

#include "server/sim/geometry/bands.h"
#include "server/sim/stores/saved.h"

#define FOOD_FIELDS(X)                                       \
    X(vec2, position, )                                      \
    X(uint32_t, id, )                                        \
    X(uint16_t, moves_left, ) /* till it spoils */           \
    X(uint8_t, kind, )                                       \
    X(uint8_t, dropped, ) /* by a command, not by the sea */ \
    X(uint8_t, bites, )   /* at 0, the next sort drops it */
SAVED_STRUCT(food, FOOD_FIELDS);

#define FOOD_STORE_FIELDS(X) X(uint32_t, sorted, ) /* pieces in the grid; newer ones follow */

enum { FOOD_SIGHT = 64 }; // food is small, so even keen eyes see it no farther

typedef struct {
    FOOD_STORE_FIELDS(SAVED_MEMBER)
    food *items, *spare;
    uint32_t count, capacity;
    uint32_t dropped; // of the count; follows from the pieces
    grid index;
    uint32_t *cells, *order;
    grid sight_cells;  // laid out like the animals' grid
    uint8_t *in_sight; // by sight cell: a bit for each kind that can be seen from there
} food_store;

// Half of the store is the sea's and half is for dropped food, so that neither can crowd the other out.
static inline uint32_t food_room(const food_store *self, bool dropped) {
    uint32_t used = dropped ? self->dropped : self->count - self->dropped;
    return min_u(self->capacity / 2 - min_u(used, self->capacity / 2), self->capacity - self->count);
}

void food_create(food_store *store, vec2 size, uint32_t capacity);
void food_destroy(food_store *store);
// Puts the pieces in the order of `cells`, and drops those whose cell is the index's cell_count.
void food_sort(food_store *store, thread_pool *pool);
// Rebuilds the grid of a restored world. False if the pieces are not in its order.
bool food_resume(food_store *store);
