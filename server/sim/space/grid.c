#include "server/sim/space/grid.h"

#include "common/memory.h"

#include <stdlib.h>
#include <string.h>

// One for the items left out, one for the end, and one that lets the sort advance the offsets in place.
enum { EXTRA_OFFSETS = 3 };

grid grid_create(vec2 size, float cell_size) {
    grid self = {.cell_size = cell_size,
                 .cells_per_unit = 1 / cell_size,
                 .columns = (uint32_t)(size.x / cell_size) + 3,
                 .rows = (uint32_t)(size.y / cell_size) + 3};
    self.cell_count = self.columns * self.rows;
    self.start = memory_zeroed(self.cell_count + EXTRA_OFFSETS, sizeof *self.start);
    return self;
}

void grid_destroy(grid *self) { free(self->start); }

uint32_t grid_sort(grid *self, const uint32_t *cells, uint32_t count, uint32_t *order) {
    uint32_t *start = self->start, offsets = self->cell_count + EXTRA_OFFSETS;
    memset(start, 0, offsets * sizeof *start);
    for (uint32_t item = 0; item < count; item++) start[cells[item] + 2]++;
    for (uint32_t cell = 2, total = 0; cell < offsets; cell++) start[cell] = total += start[cell];
    for (uint32_t item = 0; item < count; item++) order[start[cells[item] + 1]++] = item;
    return start[self->cell_count];
}

void grid_count(grid *self, const uint32_t *cells, uint32_t count) {
    for (uint32_t cell = 0, item = 0; cell <= self->cell_count; cell++) {
        while (item < count && cells[item] < cell) item++;
        self->start[cell] = item;
    }
}
