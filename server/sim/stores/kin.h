// Where each species is thickest, and which way it swims there: what an animal knows of its kind beyond its neighbours.
#pragma once

#include "server/sim/stores/animals.h"

enum { KIN_CELL_SPAN = 3, KIN_CELL_SIZE = KIN_CELL_SPAN * ANIMAL_CELL_SIZE };

enum {
    KIN_RANGE = 290,                              // units at which a cluster counts for nothing
    KIN_AREA = KIN_RANGE * KIN_RANGE * 355 / 339, // within it, each part weighed by its nearness: a third of the disc
};

// The members of one species in one cell.
#define KIN_CLUSTER_FIELDS(X)        \
    X(vec2, position, ) /* a mean */ \
    X(vec2, velocity, ) /* a mean */ \
    X(float, count, )                \
    X(uint32_t, cell, )              \
    X(uint8_t, slot, )
SAVED_STRUCT(kin_cluster, KIN_CLUSTER_FIELDS);

#define KIN_MAP_FIELDS(X) X(uint64_t, tick, ) /* that the clusters show */

typedef struct {
    KIN_MAP_FIELDS(SAVED_MEMBER)
    kin_cluster *clusters; // by cell
    uint32_t count, capacity;
    grid index;
    uint32_t *cells, *row_counts; // scratch
} kin_map;

void kin_create(kin_map *self, vec2 size, uint32_t capacity);
void kin_destroy(kin_map *self);
// After the clusters have changed.
void kin_index(kin_map *self);

// One species round a point, the nearer counting for more.
typedef struct {
    vec2 offset, velocity; // means; the first is from the point
    float density;         // members in a square unit
    vec2 strangers;        // the offsets of other species, times their density
} kin_sample;

kin_sample kin_round(const kin_map *self, uint32_t slot, vec2 point, uint64_t tick);

PREFETCHER kin_fetch_early(const kin_map *self, vec2 point) {
    const uint32_t *start = self->index.start + grid_cell(&self->index, point) - self->index.columns - 1;
    for (int line = 0; line < 3; line++, start += self->index.columns) memory_fetch_early(self->clusters + *start, 192);
}
