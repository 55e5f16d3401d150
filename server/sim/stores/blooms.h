// Plankton and krill are too small to be pieces. They are densities in the water, which grow fastest in blooms.
#pragma once

#include "server/sim/geometry/grid.h"
#include "server/sim/stores/saved.h"

// A thick bloom has about 1.
#define DRIFTING_FOOD_FIELDS(X) \
    X(float, plankton, )        \
    X(float, krill, )
SAVED_STRUCT(drifting_food, DRIFTING_FOOD_FIELDS);

// Rich water, which drifts, swells and fades.
#define BLOOM_FIELDS(X)                  \
    X(vec2, centre, )                    \
    X(float, radius, )                   \
    X(float, age, )     /* in seconds */ \
    X(float, seconds, ) /* it lasts */   \
    X(uint8_t, of_krill, )
SAVED_STRUCT(bloom, BLOOM_FIELDS);

enum { MOST_BLOOMS = 512 };

static const float area_per_meal = 90; // square units of water that hold one meal, at a density of 1

typedef struct {
    grid layout; // its border repeats the cells beside it
    drifting_food *cells, *next;
    bloom sources[MOST_BLOOMS];
    uint32_t source_count;
} bloom_field;

void blooms_create(bloom_field *self, vec2 size);
void blooms_destroy(bloom_field *self);

// Blended between the cells' centres.
drifting_food blooms_sample(const bloom_field *self, vec2 point);
// Takes so many meals of each out of a cell, as far as it has them.
static inline void blooms_take(bloom_field *self, uint32_t cell, drifting_food meals) {
    float per_meal = area_per_meal * square_f(self->layout.cells_per_unit);
    drifting_food *left = &self->cells[cell];
    left->plankton = max_f(0, left->plankton - per_meal * meals.plankton);
    left->krill = max_f(0, left->krill - per_meal * meals.krill);
}
// Multiplies the densities within a radius.
void blooms_thin(bloom_field *self, vec2 centre, float radius, float kept);
