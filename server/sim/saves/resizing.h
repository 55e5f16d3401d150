// Before size had a price in food, a species' members ran to giants or to dwarfs while its picture stayed as at first.
// Under today's rules such a sea would all but die out.
#pragma once

#include "server/sim/saves/header.h"

// Gives the members of each species that has run far the mean length of its picture again. They keep their differences.
// It comes before the traits are derived.
void resize_runaway_species(sim_world *world, const save_header *saved);
