// Contacts among what moves: large bodies with each other, and small fish with the largest.
#pragma once

#include "server/sim/api/base.h"

void bodies_step(sim_world *world);
