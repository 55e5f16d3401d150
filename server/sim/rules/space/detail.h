// How much detail each place gets. Far from every viewer, an animal stops heeding its neighbours one by one, and
// steers by the kin map and the potential field alone. stores/round.h says how it also moves less often.
#pragma once

#include "server/sim/api/base.h"

// In units beyond a viewer's own radius: the end of full detail, and of all heed for neighbours.
enum { DETAIL_FULL_MARGIN = 150, DETAIL_NEIGHBOURLY_MARGIN = 550 };

bool detail_is_tiered(const sim_world *world);
// The detail tier at a point in a tiered world, from 0 to 2 with every value between, so that no seam shows.
float detail_coarseness(const sim_world *world, vec2 point);
