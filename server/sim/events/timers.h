// Phase 1: pointers lapse, schedules and the director fire events, and events act.
#pragma once

#include "server/sim/api/base.h"

void timers_step(sim_world *world);
