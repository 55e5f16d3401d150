// A quadtree that sorts the sea into free and blocked cells, built a few nodes at a time.
#pragma once

#include "server/sim/geometry/box_tree.h"

// The root, node 0, is nobody's child or neighbour, so its index can mean "none".
enum { MAP_NO_NODE = 0 };

typedef enum { MAP_LEFT, MAP_RIGHT, MAP_TOP, MAP_BOTTOM, MAP_SIDES } map_side;

typedef struct {
    uint32_t children;              // the first of four, in Z order; none for a leaf
    uint32_t neighbours[MAP_SIDES]; // of the same size where there is one, else the larger leaf there
    uint16_t column, row, span;     // in finest cells
    bool free;                      // a leaf whose every point keeps the clearance
} map_node;

typedef struct {
    rect sea;
    float clearance;
    uint16_t span; // finest cells along each edge of the sea
    vec2 cell;     // the size of one

    capsule *obstacles;
    uint32_t obstacle_count, obstacle_capacity;
    box_tree *tree; // of the same obstacles

    // Breadth first: the nodes from `settled` on are the queue of work. If the pool runs out, undecided cells stay
    // blocked, so the map is coarser but never wrong.
    map_node *nodes;
    uint32_t settled, node_count, node_capacity;
} obstacle_map;

void obstacle_map_init(obstacle_map *map, rect sea, float clearance, uint32_t obstacle_capacity);
void obstacle_map_free(obstacle_map *map);

// Forgets the cells, and copies the obstacles up to the capacity.
void obstacle_map_begin(obstacle_map *map, const capsule *obstacles, uint32_t count);

// Settles up to `node_budget` more nodes. Returns whether the map is complete, which all below need it to be.
bool obstacle_map_build(obstacle_map *map, uint32_t node_budget);

typedef struct {
    uint32_t leaf;
    vec2 point;
} map_place;

// The nearest point of a free leaf that `point` can reach in a short straight line: the point itself, in open water.
bool obstacle_map_find_place(const obstacle_map *map, vec2 point, map_place *place);

static inline rect obstacle_map_bounds(const obstacle_map *map, const map_node *node) {
    return (rect){map->sea.left + (float)node->column * map->cell.x, map->sea.top + (float)node->row * map->cell.y,
                  map->sea.left + (float)(node->column + node->span) * map->cell.x,
                  map->sea.top + (float)(node->row + node->span) * map->cell.y};
}

// The bit of a child's number that changes when crossing `side`.
static inline uint32_t map_side_axis(map_side side) { return side < MAP_TOP ? 1 : 2; }

static inline bool map_child_is_on(uint32_t child, map_side side) {
    return ((child & map_side_axis(side)) != 0) == (side == MAP_RIGHT || side == MAP_BOTTOM);
}
