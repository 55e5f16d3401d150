// What decides a strike: the two bodies, and the crowd round them.
#pragma once

#include "server/sim/api/base.h"

// From 0 to 1.
float strike_chance(const sim_world *world, uint32_t hunter_row, uint32_t prey_row);
// Eats the prey. One with a whale's throat also gulps its neighbours within `reach`.
void strike_swallow(sim_world *world, uint32_t hunter_row, uint32_t prey_row, float reach);
