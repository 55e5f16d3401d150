// The reference for paths: Dijkstra's search on a visibility graph, with no grid or tree.
// Its corners stand on a polygon of 32 sides round each capsule, which adds under 0.5% to a curve's length.
#pragma once

#include "common/maths.h"

typedef struct path_graph path_graph;

path_graph *path_graph_create(const capsule *obstacles, uint32_t count, float clearance, rect sea);
void path_graph_destroy(path_graph *graph);

// Infinity where there is no way.
double path_graph_shortest(path_graph *graph, vec2 from, vec2 to);
