// Hosts shed spores into the water where they are. A strain grows on the hosts that it fits, learns from them, and
// takes a share of their meals. So the common are brought down, and whatever looks different can invade.
#pragma once

#include "server/sim/stores/scratch.h"

// Gives a sea that has had none the strains of its common species, as if they had lived there for a while.
void parasites_begin(sim_world *world);

// Once in each SLOW_BIOLOGY_PERIOD. It renews that animal's burden, and changes nothing else: the caller then sheds.
shedding parasites_expose(const sim_world *world, uint32_t row);
void parasites_shed(sim_world *world, shedding shed);
// Spores die, and virulence follows them.
void parasites_step(sim_world *world);

// The chance each second of dying of such a burden.
static inline float parasites_deadliness(float burden) { return 0.02f * burden * burden * burden; }
