// The trials of visitors' creatures. Each prints its figures, and returns whether they meet their targets.
#pragma once

#include "common/random.h"
#include "server/sim/sim.h"

enum { FISH = 10000, MINUTE = 60 * SIM_TICKS_PER_SECOND, HOUR = 60 * MINUTE };

// A living model, with a third of its genes drawn afresh and, half the time, one new food.
sim_design design_at_random(const sim_world *world, random_stream *dice);
// Every gene at 0 or 1: all of them the same, or each by chance.
sim_design design_at_extremes(const sim_world *world, random_stream *dice);

// Prints a line for a figure, and returns `holds`.
bool report(bool holds, const char *format, ...) __attribute__((format(printf, 2, 3)));

bool try_fates(void);
bool try_crowded_sea(const char *folder, uint64_t seed);
