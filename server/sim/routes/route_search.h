// Lazy Theta* over the free leaves of an obstacle map.
#pragma once

#include "server/sim/routes/navigator.h"
#include "server/sim/routes/obstacle_map.h"

// Scratch space for one search at a time, on maps of up to `node_capacity` nodes.
typedef struct route_search route_search;

route_search *route_search_create(uint32_t node_capacity);
void route_search_destroy(route_search *search);

route_outcome route_search_run(route_search *search, const obstacle_map *map, vec2 from, vec2 to, route *found);
