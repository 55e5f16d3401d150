#include "server/sim/stores/potential.h"

#include "common/memory.h"

#include <stdlib.h>
#include <string.h>

static const float cell_size = 100, obstacle_margin = 30; // units

void potential_create(potential_field *self, vec2 size) {
    self->layout = grid_layout(size, cell_size);
    self->cells = memory_zeroed_huge(self->layout.cell_count, sizeof(layers));
    self->next = memory_zeroed_huge(self->layout.cell_count, sizeof(layers));
    self->average = memory_zeroed_huge(self->layout.cell_count, sizeof(layers));
    self->blocked = memory_zeroed(self->layout.cell_count, 1);
}

void potential_destroy(potential_field *self) {
    free(self->cells);
    free(self->next);
    free(self->average);
    free(self->blocked);
}

void potential_add_in_band(potential_field *self, const grid_band *part, sim_layer layer, vec2 point, float weight,
                           float radius) {
    if (!grid_band_is_near(part, point.y, radius)) return;
    const grid *layout = &self->layout;
    rect area = rect_around(point, radius - cell_size / 2);
    uint32_t left = grid_column(layout, area.left), right = grid_column(layout, area.right);
    uint32_t end_row = min_u(grid_row(layout, area.bottom) + 1, part->end_row);
    for (uint32_t row = max_u(grid_row(layout, area.top), part->first_row); row < end_row; row++) {
        for (uint32_t column = left; column <= right; column++) {
            float cells_squared =
                vec2_distance_squared(grid_centre(&self->layout, column, row), point) * (1 / (cell_size * cell_size));
            self->cells[row * layout->columns + column][layer] += weight / (1 + cells_squared);
        }
    }
}

void potential_add(potential_field *self, sim_layer layer, vec2 point, float weight, float radius) {
    grid_band whole = grid_band_of(&self->layout, WHOLE_GRID);
    potential_add_in_band(self, &whole, layer, point, weight, radius);
}

void potential_mark_obstacles(potential_field *self, const capsule *solids, uint32_t count) {
    const grid *layout = &self->layout;
    memset(self->blocked, 0, layout->cell_count);
    for (uint32_t i = 0; i < count; i++) {
        capsule shape = solids[i];
        rect area = rect_grown(capsule_bounds(shape), obstacle_margin);
        for (uint32_t row = grid_row(layout, area.top); row <= grid_row(layout, area.bottom); row++)
            for (uint32_t column = grid_column(layout, area.left); column <= grid_column(layout, area.right); column++)
                self->blocked[row * layout->columns + column] |=
                    capsule_distance(shape, grid_centre(&self->layout, column, row)) < obstacle_margin;
    }
}
