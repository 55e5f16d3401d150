// A world's memory.
#pragma once

#include "server/sim/stores/saved.h"

// The most of each thing that a world can hold.
#define CAPACITY_FIELDS(X) \
    X(uint32_t, animals, ) \
    X(uint32_t, hunts, )   \
    X(uint32_t, food, )    \
    X(uint32_t, objects, )
SAVED_STRUCT(world_capacities, CAPACITY_FIELDS);

world_capacities usual_capacities(uint32_t fish);
// A sea of the size for that many fish, with nothing in it.
sim_world *world_allocate(uint32_t fish, world_capacities most);
