// The inner workings of the world, for a viewer's overlay.
#pragma once

#include "common/buffer.h"
#include "server/sim/sim.h"

// Appends the key `debug` and its value: about 4 kB.
void debug_pack(const sim_world *world, rect area, buffer *out);
