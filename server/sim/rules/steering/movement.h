// Neighbours and the move, as one step over all rows. It reads the hot columns and the scenery, and of an animal's life
// only what it needs at a rock.
#pragma once

#include "server/sim/kernels/kernel.h"

void animals_move(sim_world *world);

steering_rules flocking_rules(const sim_world *world);
