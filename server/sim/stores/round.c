#include "server/sim/stores/round.h"

#include "common/memory.h"

#include <stdlib.h>

void round_create(round_plan *self, uint32_t cell_count) {
    self->cells = memory_zeroed(cell_count + sizeof(uint64_t), 1);
}

void round_destroy(round_plan *self) { free(self->cells); }
