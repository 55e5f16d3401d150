// The invariants that a tick relies on without checking: every index in range, and every count true.
#pragma once

#include "common/failure.h"
#include "server/sim/api/base.h"

bool world_is_sound(const sim_world *world, failure *why);
