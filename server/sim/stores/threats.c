#include "server/sim/stores/threats.h"

#include "common/memory.h"
#include "server/sim/genetics/traits.h"

#include <stdlib.h>
#include <string.h>

static const float index_cell_size = 192; // units

void threats_create(threat_store *self, vec2 size, uint32_t capacity) {
    *self = (threat_store){.items = memory_zeroed(capacity, sizeof(threat)),
                           .index = grid_create(size, index_cell_size),
                           .unsorted = memory_zeroed(capacity, sizeof(threat)),
                           .cells = memory_zeroed(capacity, sizeof(uint32_t)),
                           .order = memory_zeroed(capacity, sizeof(uint32_t)),
                           .attacking = memory_zeroed(capacity, sizeof(bool))};
}

void threats_destroy(threat_store *self) {
    free(self->items);
    grid_destroy(&self->index);
    free(self->unsorted);
    free(self->cells);
    free(self->order);
    free(self->attacking);
}

void threats_index(threat_store *self, band part, uint32_t count, alert_map *alerts) {
    cell_span filled = grid_band_sort(&self->index, part, self->cells, count, self->order);
    for (uint32_t i = filled.first; i < filled.end; i++) self->items[i] = self->unsorted[self->order[i]];
    const grid layout = alerts->layout;
    const grid_band own = grid_band_of(&layout, part);
    memset(alerts->cells + own.cells.first, 0, own.cells.end - own.cells.first);
    for (const threat *each = self->unsorted; each < self->unsorted + count; each++) {
        float reach = each->range * trait_ranges[SIM_TRAIT_SIGHT].most;
        if (grid_band_is_near(&own, each->position.y, reach))
            grid_band_mark(&layout, &own, alerts->cells, rect_around(each->position, reach), ALERT_HUNTER);
    }
}

void threats_resume(threat_store *self, alert_map *alerts) {
    for (uint32_t i = 0; i < self->count; i++) {
        self->unsorted[i] = self->items[i];
        self->cells[i] = grid_cell(&self->index, self->items[i].position);
    }
    threats_index(self, WHOLE_GRID, self->count, alerts);
}
