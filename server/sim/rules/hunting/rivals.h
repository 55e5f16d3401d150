// Hunters get in each other's way: over a territory, and at the kill.
#pragma once

#include "server/sim/api/base.h"

// From 0 to 1: how far the hunters that share its territory leave it free to breed.
float rivals_leave_room(const sim_world *world, uint32_t row);
// From 0 to 1: the share of the prey round a point that other hunters have left unwary.
float rivals_leave_strike(const sim_world *world, vec2 position);
