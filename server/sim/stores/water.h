// Currents and temperature, on one coarse grid whose samples lie at the cells' corners.
#pragma once

#include "server/sim/stores/saved.h"

#include <assert.h>

#define WATER_CELL_FIELDS(X) \
    X(vec2, flow, )          \
    X(float, celsius, )
SAVED_STRUCT(water_cell, WATER_CELL_FIELDS);

#define GYRE_FIELDS(X) \
    X(vec2, centre, )  \
    X(float, radius, ) \
    X(float, strength, ) /* its fastest flow; clockwise if positive */
SAVED_STRUCT(gyre, GYRE_FIELDS);

enum { MOST_GYRES = 12 };

typedef struct {
    uint32_t columns, rows, cell_count;
    float cells_per_unit;
    water_cell *cells, *next;
    gyre gyres[MOST_GYRES];
    uint32_t gyre_count;
} water;

void water_create(water *self, vec2 size);
void water_destroy(water *self);

// The nearest sample. Points must be in the sea.
static inline const water_cell *water_cell_at(const water *self, vec2 point) {
    int32_t column = (int32_t)(point.x * self->cells_per_unit + 0.5f),
            row = (int32_t)(point.y * self->cells_per_unit + 0.5f);
    assert((uint32_t)column < self->columns && (uint32_t)row < self->rows);
    return &self->cells[row * (int32_t)self->columns + column];
}

typedef struct {
    vec2 flow;
    float celsius;
    vec2 warmer; // the change of temperature across one cell
} water_sample;

static inline water_sample water_sample_at(const water *self, vec2 point) {
    float x = point.x * self->cells_per_unit, y = point.y * self->cells_per_unit;
    int32_t column = (int32_t)x, row = (int32_t)y;
    assert((uint32_t)column + 1 < self->columns && (uint32_t)row + 1 < self->rows);
    float across = x - (float)column, down = y - (float)row;
    const water_cell *above = &self->cells[row * (int32_t)self->columns + column], *below = above + self->columns;
    float upper = mix_f(above[0].celsius, above[1].celsius, across),
          lower = mix_f(below[0].celsius, below[1].celsius, across);
    return (water_sample){
        .flow = vec2_mix(vec2_mix(above[0].flow, above[1].flow, across), vec2_mix(below[0].flow, below[1].flow, across),
                         down),
        .celsius = mix_f(upper, lower, down),
        .warmer = {mix_f(above[1].celsius - above[0].celsius, below[1].celsius - below[0].celsius, down),
                   lower - upper},
    };
}
