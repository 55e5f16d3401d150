#include "server/sim/geometry/grid.h"

#include "common/memory.h"

#include <stdlib.h>
#include <string.h>

grid grid_layout(vec2 size, float cell_size) {
    grid self = {.cell_size = cell_size,
                 .cells_per_unit = 1 / cell_size,
                 .columns = (uint32_t)(size.x / cell_size) + 3,
                 .rows = (uint32_t)(size.y / cell_size) + 3};
    self.cell_count = self.columns * self.rows;
    return self;
}

grid grid_create(vec2 size, float cell_size) {
    grid self = grid_layout(size, cell_size);
    self.start = memory_zeroed(self.cell_count + 1, sizeof *self.start);
    return self;
}

void grid_destroy(grid *self) { free(self->start); }

void grid_count(grid *self, const uint32_t *cells, uint32_t count) {
    for (uint32_t cell = 0, item = 0; cell <= self->cell_count; cell++) {
        while (item < count && cells[item] < cell) item++;
        self->start[cell] = item;
    }
}

// Eight cells at a time.
static uint32_t first_cell(const uint8_t *map, uint8_t bits, bool marked, cell_span within) {
    const uint64_t ones = UINT64_C(0x0101010101010101), low_bits = 0x7f * ones;
    for (uint32_t cell = within.first; cell < within.end; cell += sizeof(uint64_t)) {
        uint64_t eight;
        memcpy(&eight, map + cell, sizeof eight);
        eight &= bits * ones;
        uint64_t any = ((eight & low_bits) + low_bits) | eight, found = (marked ? any : ~any) & ~low_bits;
        if (found) return min_u(cell + (uint32_t)__builtin_ctzll(found) / 8, within.end);
    }
    return within.end;
}

cell_span grid_marked_run(const uint8_t *map, uint8_t bits, cell_span within) {
    within.first = first_cell(map, bits, true, within);
    return (cell_span){within.first, first_cell(map, bits, false, within)};
}
