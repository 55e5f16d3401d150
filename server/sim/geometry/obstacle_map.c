#include "server/sim/geometry/obstacle_map.h"

#include "common/memory.h"

#include <stdlib.h>

#define WIDEST_FINEST_CELL 6.0f
// Added to the clearance, so that rounding never lets a leg along a free cell's edge graze an obstacle.
#define ROUNDING_MARGIN 0.25f

enum { LARGEST_SPAN = 1 << 15, BASE_NODES = 4096, NODES_PER_OBSTACLE = 256, PLACE_REACH_CELLS = 32 };

// Cells along a lone obstacle stop at this span. Only in a strait, where that could close the way, do they go finer.
enum { COAST_SPAN = 8, MOST_COASTS = 12 };

void obstacle_map_init(obstacle_map *map, rect sea, float clearance, uint32_t obstacle_capacity) {
    vec2 size = {sea.right - sea.left, sea.bottom - sea.top};
    uint16_t span = 1;
    while (span < LARGEST_SPAN && max_f(size.x, size.y) > WIDEST_FINEST_CELL * (float)span) span *= 2;
    uint32_t node_capacity = BASE_NODES + NODES_PER_OBSTACLE * obstacle_capacity;
    *map = (obstacle_map){
        .sea = sea,
        .clearance = clearance,
        .span = span,
        .cell = vec2_scale(size, 1.0f / (float)span),
        .obstacles = memory_zeroed(obstacle_capacity, sizeof(capsule)),
        .obstacle_capacity = obstacle_capacity,
        .tree = box_tree_create(obstacle_capacity),
        .nodes = memory_zeroed(node_capacity, sizeof(map_node)),
        .node_capacity = node_capacity,
    };
}

void obstacle_map_free(obstacle_map *map) {
    free(map->obstacles);
    box_tree_destroy(map->tree);
    free(map->nodes);
}

void obstacle_map_begin(obstacle_map *map, const capsule *obstacles, uint32_t count) {
    map->obstacle_count = min_u(count, map->obstacle_capacity);
    for (uint32_t i = 0; i < map->obstacle_count; i++) map->obstacles[i] = obstacles[i];
    box_tree_rebuild(map->tree, map->obstacles, map->obstacle_count);
    map->nodes[0] = (map_node){.span = map->span};
    map->node_count = 1;
    map->settled = 0;
}

typedef struct {
    vec2 normal;
    float gap;
} coast;

typedef struct {
    vec2 centre, half;
    float clearance;
    float strait_width; // the widest gap that cells of this size might close
    bool touched, covered, in_strait;
    coast coasts[MOST_COASTS];
    int coast_count;
} cell_survey;

// A strait is two coasts that face each other across a little water.
static void note_coast(cell_survey *cell, coast near) {
    if (near.gap > cell->strait_width) return;
    for (int i = 0; i < cell->coast_count; i++) {
        float width = near.gap + cell->coasts[i].gap;
        bool facing = vec2_dot(near.normal, cell->coasts[i].normal) < -0.6f;
        cell->in_strait |= facing && width > 0.0f && width < cell->strait_width;
    }
    if (cell->coast_count < MOST_COASTS) cell->coasts[cell->coast_count++] = near;
}

static bool survey_obstacle(void *context, uint32_t index, capsule shape) {
    (void)index;
    cell_survey *cell = context;
    vec2 away = vec2_sub(cell->centre, capsule_spine_point(shape, cell->centre));
    coast near = {vec2_with_length(away, 1.0f), vec2_length(away) - shape.radius - cell->clearance};
    note_coast(cell, near);
    // The cell is untouched if all of it lies beyond the obstacle's tangent.
    cell->touched |= near.gap <= fabsf(near.normal.x) * cell->half.x + fabsf(near.normal.y) * cell->half.y;
    cell->covered = near.gap <= -vec2_length(cell->half);
    return !cell->covered;
}

static cell_survey survey(const obstacle_map *map, const map_node *node) {
    rect bounds = obstacle_map_bounds(map, node);
    cell_survey cell = {.half = vec2_scale(map->cell, 0.5f * (float)node->span),
                        .clearance = map->clearance + ROUNDING_MARGIN};
    cell.centre = vec2_add((vec2){bounds.left, bounds.top}, cell.half);
    if (node->span <= COAST_SPAN) cell.strait_width = 4.0f * vec2_length(cell.half);
    note_coast(&cell, (coast){{1.0f, 0.0f}, cell.centre.x - map->sea.left});
    note_coast(&cell, (coast){{0.0f, 1.0f}, cell.centre.y - map->sea.top});
    note_coast(&cell, (coast){{-1.0f, 0.0f}, map->sea.right - cell.centre.x});
    note_coast(&cell, (coast){{0.0f, -1.0f}, map->sea.bottom - cell.centre.y});
    box_tree_visit(map->tree, rect_grown(bounds, cell.clearance + cell.strait_width), survey_obstacle, &cell);
    return cell;
}

static void split(obstacle_map *map, map_node *parent) {
    parent->children = map->node_count;
    uint16_t span = parent->span / 2;
    for (uint32_t child = 0; child < 4; child++) {
        map_node *node = &map->nodes[map->node_count++];
        *node = (map_node){
            .column = parent->column + child % 2 * span, .row = parent->row + child / 2 * span, .span = span};
        for (map_side side = 0; side < MAP_SIDES; side++) {
            uint32_t sibling = parent->children + (child ^ map_side_axis(side));
            node->neighbours[side] = map_child_is_on(child, side) ? parent->neighbours[side] : sibling;
        }
    }
}

// A node inherits its outer neighbours from its parent. By the node's own turn they have split, if they ever will.
static void refine_neighbours(obstacle_map *map, uint32_t index) {
    map_node *node = &map->nodes[index];
    uint32_t child = (index - 1) % 4;
    for (map_side side = 0; side < MAP_SIDES; side++) {
        if (node->neighbours[side] == MAP_NO_NODE || !map_child_is_on(child, side)) continue;
        uint32_t cousins = map->nodes[node->neighbours[side]].children;
        if (cousins != MAP_NO_NODE) node->neighbours[side] = cousins + (child ^ map_side_axis(side));
    }
}

bool obstacle_map_build(obstacle_map *map, uint32_t node_budget) {
    for (; node_budget > 0 && map->settled < map->node_count; node_budget--, map->settled++) {
        map_node *node = &map->nodes[map->settled];
        refine_neighbours(map, map->settled);
        cell_survey cell = survey(map, node);
        node->free = !cell.touched;
        bool coarse = node->span > (cell.in_strait ? 1 : COAST_SPAN);
        if (cell.touched && !cell.covered && coarse && map->node_count + 4 <= map->node_capacity) split(map, node);
    }
    return map->settled == map->node_count;
}

typedef struct {
    vec2 origin;
    float clearance, best_distance_squared;
    map_place best;
    bool found;
} place_search;

static void search_places(const obstacle_map *map, uint32_t index, place_search *search) {
    const map_node *node = &map->nodes[index];
    rect bounds = obstacle_map_bounds(map, node);
    vec2 origin = search->origin;
    vec2 nearest = {clamp_f(origin.x, bounds.left, bounds.right), clamp_f(origin.y, bounds.top, bounds.bottom)};
    float distance_squared = vec2_distance_squared(origin, nearest);
    if (distance_squared >= search->best_distance_squared) return;

    if (node->children != MAP_NO_NODE) {
        // The nearest child goes first, and usually rules out the rest.
        uint32_t first =
            (2.0f * origin.x >= bounds.left + bounds.right) + 2 * (2.0f * origin.y >= bounds.top + bounds.bottom);
        for (uint32_t child = 0; child < 4; child++) search_places(map, node->children + (child ^ first), search);
    } else if (node->free &&
               (distance_squared == 0.0f || box_tree_line_is_clear(map->tree, origin, nearest, search->clearance))) {
        *search = (place_search){origin, search->clearance, distance_squared, {index, nearest}, true};
    }
}

bool obstacle_map_find_place(const obstacle_map *map, vec2 point, map_place *place) {
    // The line keeps the clearance if it can.
    float clearances[] = {map->clearance, 0.0f}, reach = map->clearance + PLACE_REACH_CELLS * map->cell.x;
    for (size_t i = 0; i < COUNT_OF(clearances); i++) {
        if (!box_tree_line_is_clear(map->tree, point, point, clearances[i])) continue;
        place_search search = {.origin = point, .clearance = clearances[i], .best_distance_squared = square_f(reach)};
        search_places(map, 0, &search);
        *place = search.best;
        if (search.found) return true;
    }
    return false;
}
