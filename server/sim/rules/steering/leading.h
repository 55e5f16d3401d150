// Leaders find their way, and the fish round them and round pointers are told to look.
#pragma once

#include "server/sim/api/base.h"

// Lets go of those that have died, lapsed or arrived, and works out how the rest want to swim.
void leaders_guide(sim_world *world);
void alerts_renew(sim_world *world);
