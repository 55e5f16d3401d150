// The potential field: eight layers that sources are scattered into, that blur and fade, and that fish climb or
// descend. A cell keeps its layers side by side, so one vector operation serves them all.
#pragma once

#include "server/sim/api/view.h"
#include "server/sim/geometry/bands.h"

enum {
    POTENTIAL_PERIOD = 4,
    POTENTIAL_SLICES = 16, // the food and the animals are many, so each update scatters only one in so many
};

typedef float layers __attribute__((vector_size(SIM_LAYER_COUNT * sizeof(float)), aligned(4)));

typedef struct {
    grid layout;
    layers *cells, *next;
    layers *average;  // over the last second or so; kept up only for the coarsest tier
    uint8_t *blocked; // follows from the scenery
} potential_field;

void potential_create(potential_field *self, vec2 size);
void potential_destroy(potential_field *self);
void potential_mark_obstacles(potential_field *self, const capsule *solids, uint32_t count);

// Adds weight / distance^2, with the distance in cells and at least 1, to the cells within the radius.
void potential_add(potential_field *self, sim_layer layer, vec2 point, float weight, float radius);
// The same, for only those of a band.
void potential_add_in_band(potential_field *self, const grid_band *part, sim_layer layer, vec2 point, float weight,
                           float radius);
