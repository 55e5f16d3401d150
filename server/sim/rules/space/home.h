// The water that an animal keeps to: a band about its own depth, or just above its own kind of bed.
#pragma once

#include "server/sim/genetics/habits.h"

// The point itself if it is in that water, else one nearby that is. `depth` is the trait.
vec2 home_water_near(const sim_world *world, uint32_t slot, float depth, vec2 point);
// The same for a species that has no slot.
vec2 home_water_for(const sim_world *world, const habits *own, float depth, vec2 point);
