#include "server/sim/stores/detail.h"

#include "common/memory.h"

#include <stdlib.h>

static const float widest_near_leaf = 700; // units

void detail_create(detail_tree *tree, vec2 size) {
    tree->size = size;
    tree->depth = 2;
    while (tree->size.x / (float)(1u << tree->depth) > widest_near_leaf) tree->depth++;
    uint32_t leaves = 1u << 2 * tree->depth;
    tree->node_capacity = leaves / 3 * 4 + 2;
    tree->cluster_capacity = leaves * SIM_SPECIES_SLOTS;
    tree->nodes = memory_zeroed(tree->node_capacity, sizeof *tree->nodes);
    tree->leaf_areas = memory_zeroed(leaves, sizeof *tree->leaf_areas);
    tree->clusters = memory_zeroed(tree->cluster_capacity, sizeof *tree->clusters);
}

void detail_destroy(detail_tree *tree) {
    free(tree->nodes);
    free(tree->clusters);
    free(tree->leaf_areas);
}

const cluster *detail_cluster_at(const detail_tree *tree, vec2 point, uint32_t slot) {
    if (tree->node_count == 0) return NULL;
    // As binary fractions of the sea, whose digits name the quadrants from the root down.
    uint32_t x = (uint32_t)(int64_t)(point.x / tree->size.x * 0x1p32f);
    uint32_t y = (uint32_t)(int64_t)(point.y / tree->size.y * 0x1p32f);
    uint32_t node = 0;
    for (; tree->nodes[node].leaf == NONE; x <<= 1, y <<= 1) {
        node = tree->nodes[node].children[2 * (y >> 31) + (x >> 31)];
        if (node == 0) return NULL;
    }
    const cluster *found = &tree->clusters[tree->nodes[node].leaf + slot];
    return found->speed > 0 && found->count >= 1 ? found : NULL;
}
