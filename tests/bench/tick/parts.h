// The parts of the benchmark. docs/performance.md explains each line that they print.
#pragma once

#include "server/sim/world.h"

// Each takes a world at full detail whose schools have formed.
void measure_one_thread(sim_world *world);
void measure_threads(sim_world *world);
void measure_million(sim_world *world);
// It spoils the world.
void measure_crush(sim_world *world);

// It runs copies of the folder.
void measure_spikes(const char *aged_folder);

// The share of one thread's tick that no other thread could take.
void measure_serial_share(sim_world *world, uint32_t ticks, bool is_judged);
