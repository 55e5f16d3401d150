#include "server/sim/stores/blooms.h"

#include "common/memory.h"

#include <stdlib.h>

static const float largest_cell = 200, fewest_columns = 16;

void blooms_create(bloom_field *self, vec2 size) {
    self->layout = grid_layout(size, min_f(largest_cell, floorf(size.x / fewest_columns)));
    self->cells = memory_zeroed(self->layout.cell_count, sizeof *self->cells);
    self->next = memory_zeroed(self->layout.cell_count, sizeof *self->next);
}

void blooms_destroy(bloom_field *self) {
    free(self->cells);
    free(self->next);
}

static drifting_food blend(drifting_food from, drifting_food to, float share) {
    return (drifting_food){mix_f(from.plankton, to.plankton, share), mix_f(from.krill, to.krill, share)};
}

drifting_food blooms_sample(const bloom_field *self, vec2 point) {
    const grid *layout = &self->layout;
    float x = clamp_f(point.x * layout->cells_per_unit + 0.5f, 0, (float)(int32_t)layout->columns - 1.5f);
    float y = clamp_f(point.y * layout->cells_per_unit + 0.5f, 0, (float)(int32_t)layout->rows - 1.5f);
    int32_t column = (int32_t)x, row = (int32_t)y;
    const drifting_food *above = &self->cells[row * (int32_t)layout->columns + column],
                        *below = above + layout->columns;
    float across = x - (float)column;
    return blend(blend(above[0], above[1], across), blend(below[0], below[1], across), y - (float)row);
}

void blooms_thin(bloom_field *self, vec2 centre, float radius, float kept) {
    const grid *layout = &self->layout;
    rect area = rect_around(centre, radius);
    for (uint32_t row = grid_row(layout, area.top); row <= grid_row(layout, area.bottom); row++) {
        for (uint32_t column = grid_column(layout, area.left); column <= grid_column(layout, area.right); column++) {
            drifting_food *cell = &self->cells[row * layout->columns + column];
            if (vec2_distance(grid_centre(layout, column, row), centre) < radius)
                *cell = (drifting_food){cell->plankton * kept, cell->krill * kept};
        }
    }
}
