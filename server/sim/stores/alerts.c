#include "server/sim/stores/alerts.h"

#include "common/memory.h"
#include "server/sim/stores/animals.h"

#include <stdlib.h>

void alerts_create(alert_map *self, vec2 size) {
    self->layout = grid_layout(size, ANIMAL_CELL_SIZE);
    self->cells = memory_zeroed(self->layout.cell_count + sizeof(uint64_t), 1);
}

void alerts_destroy(alert_map *self) { free(self->cells); }

// In quarters, since one mark spans eight cells at most.
void alerts_mark(alert_map *self, vec2 centre, float radius, uint8_t alert) {
    grid_band whole = grid_band_of(&self->layout, WHOLE_GRID);
    self->has_others = true;
    for (int quarter = 0; quarter < 4; quarter++) {
        vec2 middle = vec2_add_scaled(centre, (vec2){quarter & 1 ? 1 : -1, quarter & 2 ? 1 : -1}, radius / 2);
        grid_band_mark(&self->layout, &whole, self->cells, rect_around(middle, radius / 2), alert);
    }
}

void alerts_clear_all_but_hunters(alert_map *self) {
    if (!self->has_others) return;
    self->has_others = false;
    uint8_t *cells = self->cells;
    for (size_t cell = 0, end = self->layout.cell_count; cell < end; cell += sizeof(uint64_t))
        for (size_t i = 0; i < sizeof(uint64_t); i++) cells[cell + i] &= ALERT_HUNTER;
}
