// The reference: one animal and one neighbour at a time, compiled without vectorisation.
#include "server/sim/kernels/shared/meeting.h"
#include "server/sim/kernels/swim.h"

static void sum_neighbours(const animal_store *animals, const neighbourhood *sea, const steering_rules *rules,
                           row_range rows, neighbour_sums *sums) {
    (void)animals;
    for (uint32_t row = rows.first; row < rows.end;) {
        run group = run_from(sea, row, rows.end, rules->salt);
        for (; row < group.rows.end; row++) {
            animal_sums sum = sums_for(sea, rules, &group, row);
#define X(name) sums->name[row % ANIMAL_BLOCK] = sum.name;
            NEIGHBOUR_SUMS(X)
#undef X
        }
    }
}

const kernel kernel_scalar = {"scalar",     find_movers, copy_chunks,    pack, find_turns,
                              find_hunters, count_down,  sum_neighbours, swim, stride};
