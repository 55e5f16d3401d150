// How much detail each place gets, and the averages that stand in for neighbours where it gets little.
#pragma once

#include "server/sim/api/base.h"

// In units beyond a viewer's own radius: the end of full detail, and of all heed for neighbours.
enum { DETAIL_FULL_MARGIN = 150, DETAIL_NEIGHBOURLY_MARGIN = 550 };

bool detail_is_tiered(const sim_world *world);
// The detail tier at a point in a tiered world, from 0 to 2 with every value between, so that no seam shows.
float detail_coarseness(const sim_world *world, vec2 point);
// Now and then, just after a sort.
void detail_rebuild_tree(sim_world *world);
