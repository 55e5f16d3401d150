#include "server/sim/rules/space/detail.h"

#include "server/sim/world.h"

#include <string.h>

enum { REBUILD_ROUNDS = 12 };
// Units over which one detail tier blends into the next.
static const float first_blend = DETAIL_NEIGHBOURLY_MARGIN - DETAIL_FULL_MARGIN, second_blend = 2500;

bool detail_is_tiered(const sim_world *world) {
    float mode = SETTING(world, detail);
    return mode == DETAIL_TIERED || (mode == DETAIL_AUTO && world->overloaded);
}

static float distance_unwatched(const sim_world *world, vec2 point) {
    float nearest = INFINITY;
    for (uint32_t i = 0; i < world->foci.count; i++) {
        const pointer *focus = &world->foci.items[i];
        nearest = min_f(nearest, vec2_distance(point, focus->position) - focus->radius);
    }
    return nearest;
}

static float coarseness_at(float unwatched) {
    return clamp_f((unwatched - DETAIL_FULL_MARGIN) / first_blend, 0, 1) +
           clamp_f((unwatched - DETAIL_NEIGHBOURLY_MARGIN) / second_blend, 0, 1);
}

float detail_coarseness(const sim_world *world, vec2 point) { return coarseness_at(distance_unwatched(world, point)); }

static rect quadrant_of(rect area, vec2 middle, uint32_t quadrant) {
    return (rect){quadrant & 1 ? middle.x : area.left, quadrant & 2 ? middle.y : area.top,
                  quadrant & 1 ? area.right : middle.x, quadrant & 2 ? area.bottom : middle.y};
}

static uint32_t add_node(sim_world *world, rect area, uint32_t depth) {
    detail_tree *tree = &world->detail;
    vec2 corner = {area.left, area.top}, middle = vec2_mix(corner, (vec2){area.right, area.bottom}, 0.5f);
    bool far = coarseness_at(distance_unwatched(world, middle) - vec2_distance(corner, middle)) >= 2;
    assert(tree->node_count < tree->node_capacity);
    uint32_t index = tree->node_count++;
    quad_node *node = &tree->nodes[index];
    *node = (quad_node){.leaf = NONE};
    if (depth + far >= tree->depth) {
        node->leaf = tree->cluster_count;
        tree->leaf_areas[node->leaf / SIM_SPECIES_SLOTS] = area;
        tree->cluster_count += SIM_SPECIES_SLOTS;
        return index;
    }
    for (uint32_t quadrant = 0; quadrant < 4; quadrant++) {
        rect part = quadrant_of(area, middle, quadrant);
        grid_walk anyone = grid_over(&world->animals.index, part);
        if (grid_next(&anyone)) node->children[quadrant] = add_node(world, part, depth + 1);
    }
    return index;
}

// The rows have just been sorted, so each animal is in its cell.
static void sum_leaf(void *context, uint32_t leaf) {
    const sim_world *world = context;
    const animal_store *animals = &world->animals;
    cluster *sums = &world->detail.clusters[(size_t)leaf * SIM_SPECIES_SLOTS];
    rect area = world->detail.leaf_areas[leaf];
    memset(sums, 0, SIM_SPECIES_SLOTS * sizeof *sums);
    for (grid_walk walk = grid_over(&animals->index, area); grid_next(&walk);) {
        vec2 position = animal_position(animals, walk.item), velocity = animal_velocity(animals, walk.item);
        if (!rect_holds(area, position)) continue;
        cluster *sum = &sums[animals->hot.status[walk.item].slot];
        *sum = (cluster){vec2_add(sum->position, position), vec2_add(sum->velocity, velocity),
                         sum->speed + vec2_length(velocity), sum->count + 1};
    }
}

void detail_rebuild_tree(sim_world *world) {
    detail_tree *tree = &world->detail;
    if (!round_is_at(&world->round, BEAT_SORT) || world->tick / ROUND_TICKS % REBUILD_ROUNDS != 0) return;
    tree->node_count = tree->cluster_count = 0;
    if (!world->round.under_way) return;
    add_node(world, world_area(world, 0), 0);
    thread_pool_run(world->pool, tree->cluster_count / SIM_SPECIES_SLOTS, sum_leaf, world);
}
