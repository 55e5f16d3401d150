// From a rested adult to a litter: seeking, pairing, gestation and birth.
#pragma once

#include "server/sim/stores/animals.h"

// Part of an animal's turn of biology.
bool mating_has_business(const sim_world *world, const life *self);
void mating_take_turn(sim_world *world, uint32_t row);
// The births that came due in this tick.
void mating_deliver(sim_world *world);
