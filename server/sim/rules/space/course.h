// Following a planned path. The body is tied by a spring to a guide point that runs along the path, so it can be
// pushed off and find its way back.
#pragma once

#include "server/sim/stores/paths.h"

// Leaves no course if there is no way there.
void course_plan(sim_world *world, course *self, vec2 from, vec2 goal);
// Moves the guide on, replans if need be, and returns the spring's pull, at most 1 long.
vec2 course_follow(sim_world *world, course *self, vec2 position, vec2 velocity);
// The same for any thread, since planning is for one at a time. False, with nothing changed, if it would have to
// replan.
bool course_try_to_follow(const sim_world *world, course *self, vec2 position, vec2 velocity, vec2 *pull);
