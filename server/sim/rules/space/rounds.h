// Plans which cells are watched in a round, and when the rest stride.
#pragma once

#include "server/sim/api/base.h"

// Moves on a beat. The plan follows the mode and the viewers only between rounds.
void round_step(sim_world *world);
