#include "server/sim/stores/mates.h"

#include "common/memory.h"
#include "server/sim/api/base.h"

#include <stdlib.h>

static const float calling_range = 1024; // units

void mating_create(mating_store *self, vec2 size, uint32_t row_capacity) {
    self->layout = grid_layout(size, calling_range);
    self->caller_count = self->layout.cell_count * SIM_SPECIES_SLOTS;
    self->callers = memory_zeroed(self->caller_count, sizeof *self->callers);
    self->due = memory_zeroed(row_capacity, sizeof *self->due);
}

void mating_destroy(mating_store *self) {
    free(self->callers);
    free(self->due);
}
