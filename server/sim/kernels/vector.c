// Compiled once for each instruction set, with KERNEL as its name.
#include "server/sim/kernels/neighbours_wide.h"
#include "server/sim/kernels/swim.h"

#define DEFINE_NAMED(name)                                                                     \
    const kernel kernel_##name = {#name,        find_movers, copy_chunks,    pack, find_turns, \
                                  find_hunters, count_down,  sum_neighbours, swim, stride}
#define DEFINE_KERNEL(name) DEFINE_NAMED(name)

DEFINE_KERNEL(KERNEL);
