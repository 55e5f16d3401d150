// Puts the animals' rows back in cell order, drops the dead and, at full detail, packs what the neighbour kernel reads.
// Few change cell between two sorts, so only those are sorted; the rest are copied in long runs.
#pragma once

#include "server/sim/api/base.h"

void animals_sort(sim_world *world);

// The same in its steps, of which the first is a job for each block. No animal may move or be added in between.
void sort_find_movers(sim_world *world, uint32_t block);
void sort_gather_movers(sim_world *world);
// Ends their hunts and frees their handles.
void sort_release_the_dead(sim_world *world);
void sort_rows(sim_world *world);
