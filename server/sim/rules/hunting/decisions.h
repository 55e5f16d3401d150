// All hunters' decisions, with the result that they would have one after another in row order.
#pragma once

#include "server/sim/api/base.h"

// Lets those decide whose wait is over, and leaves the rows of all that then live in the hunts' list.
void hunters_decide(sim_world *world);
