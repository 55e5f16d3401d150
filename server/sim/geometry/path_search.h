// Lazy Theta* over the free leaves of an obstacle map.
#pragma once

#include "server/sim/geometry/obstacle_map.h"
#include "server/sim/geometry/path.h"

// Scratch space for one search at a time, on maps of up to `node_capacity` nodes.
typedef struct path_search path_search;

path_search *path_search_create(uint32_t node_capacity);
void path_search_destroy(path_search *search);

path_outcome path_search_run(path_search *search, const obstacle_map *map, vec2 from, vec2 to, path *found);
