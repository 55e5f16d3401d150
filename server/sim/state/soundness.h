// The invariants that a tick relies on without checking: every index in range, and every count true.
#pragma once

#include "common/failure.h"
#include "server/sim/api/base.h"

// Also fills in each handle's row, which is not saved. On a running world that changes nothing.
bool world_link_and_check(sim_world *world, failure *why);
