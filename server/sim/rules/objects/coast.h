// The land of a new world: a section through a coast, from a sunlit shelf down to a plain with seamounts.
#pragma once

#include "common/random.h"
#include "server/sim/stores/land.h"

void coast_shape(land *self, random_stream *random);
