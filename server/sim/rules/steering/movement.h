// Neighbours and the move, as one step over all rows. It reads the hot columns and the scenery, and of an animal's life
// only what it needs at a rock.
#pragma once

#include "server/sim/api/device.h"
#include "server/sim/kernels/kernel.h"

void animals_move(sim_world *world);

// Moves the animals once more, through any scenery, and says whether the device would have moved them alike.
sim_device_verdict movement_compare_device(sim_world *world, sim_device *device);

steering_rules flocking_rules(const sim_world *world);
