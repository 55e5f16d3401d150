#include "server/sim/geometry/reach_index.h"

#include "common/memory.h"

#include <stdlib.h>

reach_index reach_index_create(vec2 size, float cell_size, uint32_t entry_capacity) {
    reach_index self = {.layout = grid_layout(size, cell_size), .entry_capacity = entry_capacity};
    self.spans = memory_zeroed(self.layout.cell_count, sizeof *self.spans);
    self.touched = memory_zeroed(self.layout.cell_count, sizeof *self.touched);
    self.entries = memory_zeroed(entry_capacity, sizeof *self.entries);
    return self;
}

void reach_index_destroy(reach_index *self) {
    free(self->spans);
    free(self->touched);
    free(self->entries);
}

static void clear(reach_index *self) {
    for (uint32_t i = 0; i < self->touched_count; i++) self->spans[self->touched[i]] = (reach_span){0};
    self->touched_count = 0;
}

// The first pass over the things only counts; the second, with `store`, writes the entries.
static void list_in_cells(reach_index *self, reach_entry thing, float reach, bool store) {
    const grid *layout = &self->layout;
    float half_diagonal = 0.71f * layout->cell_size;
    rect area = rect_grown(capsule_bounds(thing.shape), reach);
    for (uint32_t row = grid_row(layout, area.top); row <= grid_row(layout, area.bottom); row++) {
        for (uint32_t column = grid_column(layout, area.left); column <= grid_column(layout, area.right); column++) {
            if (capsule_distance(thing.shape, grid_centre(layout, column, row)) > reach + half_diagonal) continue;
            uint32_t cell = row * layout->columns + column;
            reach_span *span = &self->spans[cell];
            if (store)
                self->entries[span->first + span->count] = thing;
            else if (span->count == 0)
                self->touched[self->touched_count++] = cell;
            span->count++;
        }
    }
}

bool reach_index_rebuild(reach_index *self, const reach_entry *things, uint32_t count, float reach) {
    clear(self);
    for (uint32_t i = 0; i < count; i++) list_in_cells(self, things[i], reach, false);
    uint64_t total = 0;
    for (uint32_t i = 0; i < self->touched_count; i++) {
        reach_span *span = &self->spans[self->touched[i]];
        uint32_t listed = span->count;
        *span = (reach_span){.first = (uint32_t)total};
        total += listed;
    }
    if (total > self->entry_capacity) {
        clear(self);
        return false;
    }
    for (uint32_t i = 0; i < count; i++) list_in_cells(self, things[i], reach, true);
    return true;
}
