// Leaves differ hugely in size, so their centres would make poor waypoints. A leaf is instead stood for by the point
// where the search enters it: the best one on the edge that it shares with the leaf before.
#include "server/sim/geometry/path_search.h"

#include "common/memory.h"

#include <stdlib.h>
#include <string.h>

// Overrating the distance still to go saves most expansions, and lengthens paths very little.
#define GREED 1.1f
#define LONGEST_CUT 64.0f

enum { CUT_HALVINGS = 3 };
enum { MOST_EXPANSIONS = 2048, MOST_VISITS = 2 * MOST_EXPANSIONS, MOST_QUEUED = 4 * MOST_EXPANSIONS };

typedef struct {
    map_place place;
    float travelled, estimate;
    uint32_t parent; // the visit that a straight leg comes from: assumed to be in sight until this one is expanded
    uint32_t via;    // the visit to the leaf next door, which is always in sight
    bool expanded;
} visit;

struct path_search {
    const obstacle_map *map;
    vec2 goal;
    bool overflowed;
    uint32_t *visit_of_leaf; // never cleared: an entry counts only if that visit names the leaf back
    uint32_t visit_count, queued;
    visit visits[MOST_VISITS];
    uint64_t queue[MOST_QUEUED]; // a binary heap of estimate and visit, so that ties go to the earlier visit
    vec2 trail[MOST_EXPANSIONS + 3];
};

path_search *path_search_create(uint32_t node_capacity) {
    path_search *search = memory_zeroed(1, sizeof *search);
    search->visit_of_leaf = memory_zeroed(node_capacity, sizeof *search->visit_of_leaf);
    return search;
}

void path_search_destroy(path_search *search) {
    if (!search) return;
    free(search->visit_of_leaf);
    free(search);
}

static void enqueue(path_search *search, uint32_t index) {
    uint32_t bits; // those of a positive float sort as it does
    memcpy(&bits, &search->visits[index].estimate, sizeof bits);
    uint64_t entry = (uint64_t)bits << 32 | index;
    uint32_t at = search->queued++;
    for (; at > 0 && search->queue[(at - 1) / 2] > entry; at = (at - 1) / 2)
        search->queue[at] = search->queue[(at - 1) / 2];
    search->queue[at] = entry;
}

static uint32_t dequeue(path_search *search) {
    uint64_t *queue = search->queue, best = queue[0], last = queue[--search->queued];
    uint32_t at = 0;
    for (uint32_t child = 1; child < search->queued; at = child, child = 2 * at + 1) {
        child += queue[child + 1] < queue[child];
        if (queue[child] >= last) break;
        queue[at] = queue[child];
    }
    queue[at] = last;
    return (uint32_t)best;
}

static visit *visit_to(path_search *search, uint32_t leaf) {
    uint32_t index = search->visit_of_leaf[leaf];
    return index < search->visit_count && search->visits[index].place.leaf == leaf ? &search->visits[index] : NULL;
}

// Records `offer` if it is the first or the best way into its leaf.
static void propose(path_search *search, visit *known, visit offer) {
    offer.estimate = offer.travelled + GREED * vec2_distance(offer.place.point, search->goal);
    if (known && known->estimate <= offer.estimate) return;
    if (search->queued == MOST_QUEUED || search->visit_count == MOST_VISITS) {
        search->overflowed = true;
        return;
    }
    if (!known) search->visit_of_leaf[offer.place.leaf] = search->visit_count++;
    uint32_t index = search->visit_of_leaf[offer.place.leaf];
    search->visits[index] = offer;
    enqueue(search, index);
}

// The point of an upright or level edge that makes the way from `from` to `to` shortest.
static vec2 best_crossing(rect edge, map_side side, vec2 from, vec2 to) {
    bool upright = side < MAP_TOP;
    float before = fabsf(upright ? from.x - edge.left : from.y - edge.top);
    float after = fabsf(upright ? to.x - edge.left : to.y - edge.top);
    vec2 ideal = vec2_mix(from, to, before / (before + after + 1e-6f));
    return (vec2){clamp_f(ideal.x, edge.left, edge.right), clamp_f(ideal.y, edge.top, edge.bottom)};
}

// Proposes each free leaf under `index` that borders on the leaf of visit `via`, whose bounds are `here`.
static void cross_into(path_search *search, uint32_t via, rect here, map_side side, uint32_t index) {
    const map_node *node = &search->map->nodes[index];
    if (node->children != MAP_NO_NODE) {
        for (uint32_t child = 0; child < 4; child++)
            if (!map_child_is_on(child, side)) cross_into(search, via, here, side, node->children + child);
        return;
    }
    if (!node->free) return;
    visit *known = visit_to(search, index);
    if (known && known->expanded) return;

    rect there = obstacle_map_bounds(search->map, node);
    rect edge = {max_f(here.left, there.left), max_f(here.top, there.top), min_f(here.right, there.right),
                 min_f(here.bottom, there.bottom)};
    uint32_t parent = search->visits[via].parent;
    const visit *origin = &search->visits[parent];
    vec2 point = best_crossing(edge, side, origin->place.point, search->goal);
    float travelled = origin->travelled + vec2_distance(origin->place.point, point);
    propose(search, known, (visit){.place = {index, point}, .travelled = travelled, .parent = parent, .via = via});
}

static bool in_sight(const obstacle_map *map, vec2 from, vec2 to) {
    return box_tree_line_is_clear(map->tree, from, to, map->clearance);
}

// The lazy part: one line of sight for each expansion, not one for each proposal.
static void confirm_parent(path_search *search, visit *current) {
    vec2 point = current->place.point;
    if (current->parent == current->via || in_sight(search->map, search->visits[current->parent].place.point, point))
        return;
    const visit *via = &search->visits[current->via];
    current->parent = current->via;
    current->travelled = via->travelled + vec2_distance(via->place.point, point);
}

static path_outcome explore(path_search *search, map_place start, map_place goal, uint32_t *arrival) {
    search->goal = goal.point;
    search->visit_count = search->queued = 0;
    search->overflowed = false;
    propose(search, NULL, (visit){.place = start});

    for (uint32_t expansions = 0; search->queued > 0;) {
        uint32_t index = dequeue(search);
        visit *current = &search->visits[index];
        if (current->expanded) continue;
        if (expansions++ == MOST_EXPANSIONS) return PATH_GAVE_UP;
        current->expanded = true;
        confirm_parent(search, current);
        if (current->place.leaf == goal.leaf) {
            *arrival = index;
            return PATH_FOUND;
        }
        const map_node *leaf = &search->map->nodes[current->place.leaf];
        rect here = obstacle_map_bounds(search->map, leaf);
        for (map_side side = 0; side < MAP_SIDES; side++)
            if (leaf->neighbours[side] != MAP_NO_NODE) cross_into(search, index, here, side, leaf->neighbours[side]);
    }
    return search->overflowed ? PATH_GAVE_UP : PATH_NONE;
}

// Walks the chain of parents forward, keeping only the points that the path must turn at.
static void pull_taut(path_search *search, vec2 from, vec2 to, uint32_t arrival, path *found) {
    vec2 *trail = search->trail; // from the goal backward
    uint32_t length = 0;
    trail[length++] = to;
    trail[length++] = search->goal;
    for (uint32_t index = arrival; index != 0; index = search->visits[index].parent)
        trail[length++] = search->visits[index].place.point;
    trail[length++] = search->visits[0].place.point;

    vec2 corner = from;
    while (length-- > 0 && found->count < PATH_MOST_POINTS) {
        vec2 point = trail[length];
        bool needless =
            length > 0 && (vec2_distance_squared(point, corner) == 0.0f || vec2_distance_squared(point, to) == 0.0f ||
                           in_sight(search->map, corner, trail[length - 1]));
        if (!needless) found->points[found->count++] = corner = point;
    }
}

// Turns lie on the edges of cells, up to a cell out from the obstacle. Each is drawn in as far as its legs allow.
static void cut_corners(const obstacle_map *map, vec2 from, path *found) {
    for (uint32_t i = 0; i + 1 < found->count; from = found->points[i++]) {
        vec2 *turn = &found->points[i], next = found->points[i + 1];
        vec2 inward = vec2_sub(capsule_spine_point((capsule){from, next, 0.0f}, *turn), *turn);
        inward = vec2_limit(inward, LONGEST_CUT);
        for (int halving = 0; halving < CUT_HALVINGS; halving++) {
            inward = vec2_scale(inward, 0.5f);
            vec2 nearer = vec2_add(*turn, inward);
            if (in_sight(map, from, nearer) && in_sight(map, nearer, next)) *turn = nearer;
        }
    }
}

path_outcome path_search_run(path_search *search, const obstacle_map *map, vec2 from, vec2 to, path *found) {
    *found = (path){0};
    if (!rect_holds(map->sea, from) || !rect_holds(map->sea, to)) return PATH_NONE;
    if (in_sight(map, from, to)) {
        found->points[found->count++] = to;
        return PATH_FOUND;
    }
    map_place start, goal;
    if (!obstacle_map_find_place(map, to, &goal) || !obstacle_map_find_place(map, from, &start)) return PATH_NONE;
    search->map = map;
    uint32_t arrival = 0;
    path_outcome outcome = explore(search, start, goal, &arrival);
    if (outcome != PATH_FOUND) return outcome;
    pull_taut(search, from, to, arrival, found);
    cut_corners(map, from, found);
    return PATH_FOUND;
}
