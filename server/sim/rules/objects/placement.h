// Putting objects in the water, and keeping all that follows from them true.
#pragma once

#include "common/random.h"
#include "server/sim/stores/scenery.h"

// A random point that is not in the land, and at least `inset` from the sea's edges if the land allows.
vec2 water_point(const sim_world *world, float inset, random_stream *random);

// The usual shape of that kind about a point. `size` is its radius or half its length; 0 for the usual one.
capsule object_shape(const sim_world *world, sim_object_kind kind, vec2 centre, float size, random_stream *random);
// The caller has checked for room. Finish with objects_settle.
object *object_add(sim_world *world, sim_object_kind kind, capsule shape);
// After objects have come or gone. False if they are more than the indices hold.
bool objects_index(sim_world *world);
// Indexes, and moves any animal that a new object has covered to open water.
void objects_settle(sim_world *world);
