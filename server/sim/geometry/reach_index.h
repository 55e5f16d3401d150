// A sparse index of things with an extent. Each is listed in every cell it reaches, so a point reads a single cell.
// A rebuild clears only the cells that the last one touched.
#pragma once

#include "server/sim/geometry/grid.h"

typedef struct {
    capsule shape;
    uint32_t item;
} reach_entry;

typedef struct {
    uint32_t first, count;
} reach_span;

typedef struct {
    grid layout;
    reach_span *spans;
    uint32_t *touched, touched_count;
    reach_entry *entries;
    uint32_t entry_capacity;
} reach_index;

reach_index reach_index_create(vec2 size, float cell_size, uint32_t entry_capacity);
void reach_index_destroy(reach_index *self);

// Lists each thing in the cells within `reach` of it. Returns false, and leaves the index empty, if they don't fit.
bool reach_index_rebuild(reach_index *self, const reach_entry *things, uint32_t count, float reach);

typedef struct {
    const reach_entry *entries;
    uint32_t count;
} reach_list;

// Everything within reach of the point, and a little more.
static inline reach_list reach_index_at(const reach_index *self, vec2 point) {
    reach_span span = self->spans[grid_cell(&self->layout, point)];
    return (reach_list){self->entries + span.first, span.count};
}
