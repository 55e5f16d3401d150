#include "server/sim/space/detail.h"

#include "common/memory.h"
#include "server/sim/world.h"

#include <stdlib.h>
#include <string.h>

enum { REBUILD_PERIOD = 24 };
static const float widest_near_leaf = 700;
static const float first_blend = DETAIL_NEIGHBOURLY_MARGIN - DETAIL_FULL_MARGIN, second_blend = 2500;

void detail_create(sim_world *world) {
    detail_tree *tree = &world->detail;
    tree->depth = 2;
    while (world->size.x / (float)(1u << tree->depth) > widest_near_leaf) tree->depth++;
    uint32_t leaves = 1u << 2 * tree->depth;
    tree->node_capacity = leaves / 3 * 4 + 2;
    tree->cluster_capacity = leaves * SIM_SPECIES_SLOTS;
    tree->nodes = memory_zeroed(tree->node_capacity, sizeof *tree->nodes);
    tree->clusters = memory_zeroed(tree->cluster_capacity, sizeof *tree->clusters);
}

void detail_destroy(sim_world *world) {
    free(world->detail.nodes);
    free(world->detail.clusters);
}

bool detail_is_tiered(const sim_world *world) {
    float mode = SETTING(world, detail);
    return mode == DETAIL_TIERED || (mode == DETAIL_AUTO && world->overloaded);
}

static float distance_unwatched(const sim_world *world, vec2 point) {
    float nearest = INFINITY;
    for (uint32_t i = 0; i < world->guests.focus_count; i++) {
        const pointer *focus = &world->guests.foci[i];
        nearest = min_f(nearest, vec2_distance(point, focus->position) - focus->radius);
    }
    return nearest;
}

static float coarseness_at(float unwatched) {
    return clamp_f((unwatched - DETAIL_FULL_MARGIN) / first_blend, 0, 1) +
           clamp_f((unwatched - DETAIL_NEIGHBOURLY_MARGIN) / second_blend, 0, 1);
}

float detail_coarseness(const sim_world *world, vec2 point) { return coarseness_at(distance_unwatched(world, point)); }

// Narrows `area` to the quadrant that holds the point.
static uint32_t descend(rect *area, vec2 point) {
    vec2 middle = {(area->left + area->right) / 2, (area->top + area->bottom) / 2};
    bool right = point.x >= middle.x, lower = point.y >= middle.y;
    *(right ? &area->left : &area->right) = middle.x;
    *(lower ? &area->top : &area->bottom) = middle.y;
    return 2u * lower + right;
}

static uint32_t add_node(sim_world *world, rect area, uint32_t depth) {
    detail_tree *tree = &world->detail;
    vec2 corner = {area.left, area.top}, middle = vec2_mix(corner, (vec2){area.right, area.bottom}, 0.5f);
    bool far = coarseness_at(distance_unwatched(world, middle) - vec2_distance(corner, middle)) >= 2;
    quad_node *node = &tree->nodes[tree->node_count];
    *node = (quad_node){.leaf = NONE};
    if (depth + far >= tree->depth) {
        node->leaf = tree->cluster_count;
        memset(&tree->clusters[node->leaf], 0, SIM_SPECIES_SLOTS * sizeof(cluster));
        tree->cluster_count += SIM_SPECIES_SLOTS;
    }
    return tree->node_count++;
}

static cluster *grow_leaf(sim_world *world, vec2 point, rect *area) {
    quad_node *nodes = world->detail.nodes;
    uint32_t node = 0;
    *area = world_area(world, 0);
    for (uint32_t depth = 1; nodes[node].leaf == NONE; depth++) {
        uint32_t *child = &nodes[node].children[descend(area, point)];
        if (*child == 0) *child = add_node(world, *area, depth);
        node = *child;
    }
    return &world->detail.clusters[nodes[node].leaf];
}

void detail_step(sim_world *world) {
    if (world->tick % REBUILD_PERIOD != 9) return;
    detail_tree *tree = &world->detail;
    const animal_store *animals = &world->animals;
    tree->node_count = tree->cluster_count = 0;
    if (!detail_is_tiered(world)) return;
    add_node(world, world_area(world, 0), 0);
    rect area = {0};
    cluster *leaf = NULL;
    for (uint32_t row = 0; row < animals->count.rows; row++) {
        vec2 position = animal_position(animals, row), velocity = animal_velocity(animals, row);
        if (!leaf || !rect_holds(area, position)) leaf = grow_leaf(world, position, &area);
        cluster *sum = &leaf[animals->hot.status[row].slot];
        *sum = (cluster){vec2_add(sum->position, position), vec2_add(sum->velocity, velocity),
                         sum->speed + vec2_length(velocity), sum->count + 1};
    }
}

const cluster *detail_cluster_at(const sim_world *world, vec2 point, uint32_t slot) {
    const detail_tree *tree = &world->detail;
    if (tree->node_count == 0) return NULL;
    rect area = world_area(world, 0);
    uint32_t node = 0;
    while (tree->nodes[node].leaf == NONE) {
        node = tree->nodes[node].children[descend(&area, point)];
        if (node == 0) return NULL;
    }
    const cluster *found = &tree->clusters[tree->nodes[node].leaf + slot];
    return found->speed > 0 && found->count >= 1 ? found : NULL;
}
