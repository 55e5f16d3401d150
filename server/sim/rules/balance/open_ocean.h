// The part of the safety net that brings founders back from the open ocean, as they first were.
#pragma once

#include "server/sim/api/base.h"

// Whether the species in a slot has no members, and may come again.
bool open_ocean_has(const sim_world *world, uint32_t slot);
// Brings so many of such a founder to a point, and returns how many there was room for.
uint32_t open_ocean_send(sim_world *world, uint32_t slot, vec2 point, uint32_t count);

// Brings the founders whose way of life no living species has: a main food, or a hunter's tier.
void open_ocean_restock(sim_world *world);
