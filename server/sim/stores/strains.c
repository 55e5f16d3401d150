#include "server/sim/stores/strains.h"

#include "common/memory.h"

#include <stdlib.h>

static const float cell_size = 1024;  // units
static const float host_range = 0.2f; // the gene distance at which a strain finds no hold

void strains_create(strain_map *self, vec2 size) {
    self->layout = grid_layout(size, cell_size);
    self->count = self->layout.cell_count * STRAINS_PER_CELL;
    self->strains = memory_zeroed(self->count, sizeof *self->strains);
    self->crowding = max_f(1, cell_size * cell_size / (size.x * size.y));
}

void strains_destroy(strain_map *self) { free(self->strains); }

void host_marks_of(const uint8_t *genes, uint8_t marks[HOST_MARKS]) {
    _Static_assert(SIM_DRAWN_GENES + 4 == HOST_MARKS, "the drawn genes, the hue as a direction, and two more");
    memcpy(marks, genes, SIM_DRAWN_GENES);
    vec2 hue = vec2_from_turns((float)genes[SIM_GENE_HUE] / 255);
    marks[SIM_DRAWN_GENES] = (uint8_t)(128 + 70 * hue.x);
    marks[SIM_DRAWN_GENES + 1] = (uint8_t)(128 + 70 * hue.y);
    marks[SIM_DRAWN_GENES + 2] = genes[SIM_GENE_SATURATION];
    marks[SIM_DRAWN_GENES + 3] = genes[SIM_GENE_TASTE_PREY];
}

float strain_match(const strain *self, const uint8_t marks[HOST_MARKS]) {
    int32_t sum = 0;
    for (int i = 0; i < HOST_MARKS; i++) {
        int16_t difference = (int16_t)(self->marks[i] - marks[i]);
        sum += difference * difference;
    }
    return square_f(max_f(0, 1 - (float)sum * (1 / (HOST_MARKS * 255 * 255 * host_range * host_range))));
}
