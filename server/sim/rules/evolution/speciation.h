// How new species arise. A world owes itself one at a steady rate, whatever its size. While one is owed, a species is
// picked to try: one of its members takes a mate of another species, or has a brood that is cut off and drifts.
#pragma once

#include "common/random.h"
#include "server/sim/stores/animals.h"
#include "server/sim/stores/speciation.h"

void speciation_begin(sim_world *world, random_stream *random);
// Once a second.
void speciation_step(sim_world *world);

static inline brood_kind speciation_wish(const speciation *self, uint32_t slot) {
    return slot == self->picked_slot ? self->picked_brood : BROOD_ORDINARY;
}

// The wished-for brood has been conceived.
void speciation_claim(sim_world *world);

// Such a brood is born: it joins a species that it resembles, or founds one.
void speciation_give_birth(sim_world *world, uint32_t mother_row);
