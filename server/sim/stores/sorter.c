#include "server/sim/stores/sorter.h"

#include "common/memory.h"

#include <stdlib.h>

void sorter_create(sorter *self, const animal_store *animals) {
    size_t rows = animals->row_capacity + MOST_SORT_SHARES; // each share's lists end in a spare entry
    *self = (sorter){.movers = memory_zeroed(rows, sizeof(mover)),
                     .block_counts = memory_zeroed(rows / ANIMAL_BLOCK + 1, sizeof(uint32_t)),
                     .leaving = memory_zeroed(rows, sizeof(uint32_t)),
                     .arriving = memory_zeroed(rows, sizeof(keyed)),
                     .spare_arriving = memory_zeroed(rows, sizeof(keyed)),
                     .cell_gains = memory_zeroed(animals->index.cell_count, sizeof(int32_t)),
                     .steps = memory_zeroed(rows, sizeof(copy_step))};
}

void sorter_destroy(sorter *self) {
    free(self->movers);
    free(self->block_counts);
    free(self->leaving);
    free(self->arriving);
    free(self->spare_arriving);
    free(self->cell_gains);
    free(self->steps);
}
