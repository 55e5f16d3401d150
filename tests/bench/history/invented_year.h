// A history as large as a year's, made up in a few minutes.
#pragma once

#include "server/sim/sim.h"

enum { YEAR_TICKS = 365 * 24 * 3600 * SIM_TICKS_PER_SECOND };

// Creates a real world of `fish` in the folder, and gives it a past of `species` species with a chain `depth` deep,
// all 64 slots alive, a census, samples and meals thinned by the store, and three events a minute. The next
// store_open moves the world to the end of that year, as it does after an upgrade.
bool invent_year(const char *folder, uint32_t fish, uint32_t species, uint32_t depth, failure *why);
