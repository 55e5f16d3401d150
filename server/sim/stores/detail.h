// Simulation detail. With tiers, an animal far from every viewer stops heeding its neighbours one by one, and steers by
// the average of its species round it and by the potential field. A quadtree holds those averages. round.h says how
// such an animal also moves less often.
#pragma once

#include "server/sim/stores/saved.h"

// Pooled. A leaf has no children, and a quadrant with no life has no node.
#define QUAD_NODE_FIELDS(X)                                 \
    X(uint32_t, children, [4]) /* in Z-order; 0 for none */ \
    X(uint32_t, leaf, )        /* its clusters' index, or NONE */
SAVED_STRUCT(quad_node, QUAD_NODE_FIELDS);

// Sums over the animals of one species in one leaf.
#define CLUSTER_FIELDS(X) \
    X(vec2, position, )   \
    X(vec2, velocity, )   \
    X(float, speed, )     \
    X(float, count, )
SAVED_STRUCT(cluster, CLUSTER_FIELDS);

typedef struct {
    quad_node *nodes;  // the root is first
    cluster *clusters; // SIM_SPECIES_SLOTS for each leaf
    uint32_t node_count, node_capacity, cluster_count, cluster_capacity;
    vec2 size;        // of the sea
    uint32_t depth;   // of a leaf near a viewer
    rect *leaf_areas; // scratch
} detail_tree;

void detail_create(detail_tree *tree, vec2 size);
void detail_destroy(detail_tree *tree);

// NULL if that species had nobody there when the tree was last built.
const cluster *detail_cluster_at(const detail_tree *tree, vec2 point, uint32_t slot);

// From 0, swimming every way, to 1, all one way.
static inline float cluster_coherence(const cluster *self) { return vec2_length(self->velocity) / self->speed; }
