// Who gets to eat what.
#pragma once

#include "server/sim/api/base.h"

void meals_settle(sim_world *world);
