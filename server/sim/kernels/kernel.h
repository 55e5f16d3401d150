// The passes that touch every animal. They are built once for each instruction set, and once as a plain scalar
// reference, and all give the same bits: neighbours are summed in integers, whose order does not matter.
#pragma once

#include "common/failure.h"
#include "server/sim/kernels/shared/steering.h"
#include "server/sim/stores/scratch.h"
#include "server/sim/stores/sorter.h"
#include "server/sim/stores/species.h"

// By a row's place in its block. A spare cache line in each keeps one row's sums out of the same cache set.
#define AS_BLOCK_ARRAY(name) _Alignas(64) int32_t name[ANIMAL_BLOCK + 16];
typedef struct {
    NEIGHBOUR_SUMS(AS_BLOCK_ARRAY)
} neighbour_sums;

typedef struct kernel {
    const char *name;
    // Lists the rows that are not in their cell, and counts them. The dead are bound for cell_count.
    uint32_t (*find_movers)(const animal_store *animals, row_range rows, mover *movers);
    void (*copy_chunks)(void *to, const void *from, const copy_step *steps, uint32_t count);
    void (*pack)(const animal_store *animals, packed_animals *packed, row_range rows);
    // Lists the rows whose biology has its turn in so many ticks from `tick` on, and counts them.
    uint32_t (*find_turns)(const uint32_t *handles, row_range rows, uint32_t tick, uint32_t ticks,
                           uint32_t due[ANIMAL_BLOCK]);
    // Lists the rows of hunters, and counts them.
    uint32_t (*find_hunters)(const animal_status *status, row_range rows, uint32_t hunters[ANIMAL_BLOCK]);
    // Takes so many ticks off every wait. Lists the rows whose wait was shorter, and counts them.
    uint32_t (*count_down)(animal_status *status, row_range rows, uint32_t ticks, uint32_t due[ANIMAL_BLOCK]);
    void (*sum_neighbours)(const animal_store *animals, const neighbourhood *sea, const steering_rules *rules,
                           row_range rows, neighbour_sums *sums);
    // Adds up the forces, and moves.
    void (*swim)(animal_store *animals, const steering_rules *rules, row_range rows, const neighbour_sums *sums);
    // The same for a whole round at once, with no neighbours.
    void (*stride)(animal_store *animals, const steering_rules *rules, row_range rows);
} kernel;

static inline neighbourhood neighbourhood_of(const animal_store *animals, const packed_animals *packed,
                                             const species_relations *relations) {
#define X(name) .name = packed->name,
    return (neighbourhood){PACKED_COLUMNS(X).cell = animals->hot.cell, .form = animals->hot.form,
                           .start = animals->index.start, .affinities = relations->affinities,
                           .columns = animals->index.columns};
#undef X
}

// NULL or "auto" gives the fastest that this CPU has.
const kernel *kernel_find(const char *name, failure *why);
