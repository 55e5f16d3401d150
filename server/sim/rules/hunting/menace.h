// What prey can know of hunters: the threats, the alerts and the danger in the potential field.
#pragma once

#include "server/sim/api/base.h"

// For the hunters that hunters_decide has listed.
void hunters_renew_threats(sim_world *world);
