// Hunters patrol, chase, frenzy and rest. Their state is their mood. They decide before their prey react.
#pragma once

#include "server/sim/stores/hunts.h"

// For any thread. It changes only the hunter's own hunt, which it first copies to `before`.
void hunter_draft(sim_world *world, uint32_t row, draft_decision *draft, hunt *before);
// For one hunter after another. The draft stands, unless an earlier turn has overtaken it; then the hunter decides
// anew.
void hunter_take_turn(sim_world *world, uint32_t row, const draft_decision *draft, const hunt *before);

void hunt_start_frenzy(sim_world *world, uint32_t row);
