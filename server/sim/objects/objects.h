// Phase 2: food and objects appear, grow, move, catch and expire.
#pragma once

#include "common/random.h"
#include "server/sim/api/view.h"

void objects_step(sim_world *world);

// The usual shape of that kind about a point. `size` is its radius or half its length; 0 for the usual one.
capsule object_shape(const sim_world *world, sim_object_kind kind, vec2 centre, float size, random_stream *random);
