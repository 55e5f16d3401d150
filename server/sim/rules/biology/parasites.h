// Hosts shed spores into the water where they are. A strain grows on the hosts that it fits, learns from them, and
// takes a share of their meals. So the common are brought down, and whatever looks different can invade.
#pragma once

#include "server/sim/stores/scratch.h"

// Part of an animal's turn. Now and then it renews its burden, changing only that animal, and returns true: the caller
// then sheds.
bool parasites_expose(const sim_world *world, uint32_t row, shedding *shed);
void parasites_shed(sim_world *world, shedding shed);
// Spores die, and virulence follows them.
void parasites_step(sim_world *world);

// The chance each second of dying of such a burden.
static inline float parasites_deadliness(float burden) { return 0.02f * burden * burden * burden; }
