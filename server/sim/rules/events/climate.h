// The slow weather. It wanders over hours and days, so that no body suits the sea for good.
#pragma once

#include "server/sim/stores/events.h"

// Follows from the seed and the tick alone.
climate climate_of(const sim_world *world);
