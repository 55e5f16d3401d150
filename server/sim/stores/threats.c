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
                           .order = memory_zeroed(capacity, sizeof(uint32_t))};
}

void threats_destroy(threat_store *self) {
    free(self->items);
    grid_destroy(&self->index);
    free(self->unsorted);
    free(self->cells);
    free(self->order);
}

void threats_index(threat_store *self, uint32_t count, alert_map *alerts) {
    memset(alerts->cells, 0, alerts->layout.cell_count);
    self->count = grid_sort(&self->index, self->cells, count, self->order);
    for (uint32_t i = 0; i < self->count; i++) {
        self->items[i] = self->unsorted[self->order[i]];
        float reach = self->items[i].range * trait_ranges[SIM_TRAIT_SIGHT].most;
        grid_mark(&alerts->layout, alerts->cells, rect_around(self->items[i].position, reach), ALERT_HUNTER);
    }
}

void threats_resume(threat_store *self, alert_map *alerts) {
    for (uint32_t i = 0; i < self->count; i++) {
        self->unsorted[i] = self->items[i];
        self->cells[i] = grid_cell(&self->index, self->items[i].position);
    }
    threats_index(self, self->count, alerts);
}
