// Hunters patrol, chase, frenzy and rest. Their state is their mood. They decide before their prey react.
#pragma once

#include "server/sim/api/base.h"

// Lists the hunters' rows, and lets those decide whose wait is over.
void hunters_decide(sim_world *world);
// Tells prey where the listed hunters are.
void hunters_renew_threats(sim_world *world);

void hunt_start_frenzy(sim_world *world, uint32_t row);
