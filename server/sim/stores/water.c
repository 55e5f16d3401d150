#include "server/sim/stores/water.h"

#include "common/memory.h"

#include <stdlib.h>

static const float largest_cell = 300; // units

void water_create(water *self, vec2 size) {
    self->cells_per_unit = max_f(64 / size.x, 1 / largest_cell);
    self->columns = (uint32_t)(size.x * self->cells_per_unit) + 2;
    self->rows = (uint32_t)(size.y * self->cells_per_unit) + 2;
    self->cell_count = self->columns * self->rows;
    self->cells = memory_zeroed(self->cell_count, sizeof *self->cells);
    self->next = memory_zeroed(self->cell_count, sizeof *self->next);
}

void water_destroy(water *self) {
    free(self->cells);
    free(self->next);
}
