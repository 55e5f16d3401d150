// Phase 7: reactions, neighbour forces, the move, and contacts.
#pragma once

#include "server/sim/steering/reaction.h"

void flocking_create(sim_world *world);
void flocking_destroy(sim_world *world);
void flocking_step(sim_world *world);

steering_rules flocking_rules(const sim_world *world);
