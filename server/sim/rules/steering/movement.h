// Reactions, and then neighbours and the move. The last two are one step over all rows, which a device can take whole.
#pragma once

#include "server/sim/api/device.h"
#include "server/sim/kernels/kernel.h"

void animals_react_and_move(sim_world *world);

// Moves the animals once more, through any scenery, and says whether the device would have moved them alike.
sim_device_verdict movement_compare_device(sim_world *world, sim_device *device);

steering_rules flocking_rules(const sim_world *world);
