#include "server/sim/geometry/bands.h"

cell_span grid_band_sort(grid *self, band part, const uint32_t *cells, uint32_t count, uint32_t *order) {
    const cell_span own = grid_band_of(self, part).cells;
    const uint32_t width = own.end - own.first;
    uint32_t *start = self->start, earlier = 0;
    memset(start + own.first, 0, width * sizeof *start);
    for (uint32_t item = 0; item < count; item++) {
        assert(cells[item] <= self->cell_count);
        earlier += cells[item] < own.first;
        if (cells[item] - own.first < width) start[cells[item]]++;
    }
    // Each offset is first its cell's end, and moves back to its start as the cell fills.
    uint32_t total = earlier;
    for (uint32_t cell = own.first; cell < own.end; cell++) start[cell] = total += start[cell];
    for (uint32_t item = count; item-- > 0;)
        if (cells[item] - own.first < width) order[--start[cells[item]]] = item;
    if (part.index == part.count - 1) start[self->cell_count] = total;
    return (cell_span){earlier, total};
}
