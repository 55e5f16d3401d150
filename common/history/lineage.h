// Every species' parents and dates, in memory. Parents come before their children, so questions of descent are one
// pass over an array, however deep the tree.
#pragma once

#include "common/history/database.h"

#define STILL_ALIVE INT64_MAX
enum { NO_NODE = -1 };

typedef struct {
    int64_t born, extinct; // ticks
    int32_t id, peak;
    int32_t parents[2]; // nodes, or NO_NODE
} lineage_node;

// A zeroed one is empty.
typedef struct {
    buffer memory;
    lineage_node *nodes; // by id
    int32_t count;
    int64_t tick; // that it is up to date with
} lineage;

// Reads only what has changed since the last time.
void lineage_refresh(lineage *self, database *db, int64_t tick);
void lineage_free(lineage *self);
// NO_NODE for an id that it lacks.
int32_t lineage_find(const lineage *self, int64_t id);
// An array with `value` for each node, and room for one more. The caller frees it.
int32_t *lineage_column(const lineage *self, int32_t value);

typedef enum {
    KEEP_ALL,
    KEEP_LIVING,
    KEEP_LIVING_AND_LINES,     // and every ancestor along the links
    KEEP_LIVING_AND_ANCESTORS, // through both parents
} lineage_pruning;

typedef struct {
    int32_t root;     // only it and its descendants; NO_NODE for all
    int64_t from, to; // only those alive at some tick of this span
    bool first_parents_only;
    lineage_pruning pruning;
} lineage_filter;

// A part of the lineage. Each array has an entry for every node.
typedef struct {
    bool *chosen;
    int32_t *link;         // the parent that a tree hangs it from: the first, unless only the second is under the root
    int32_t *living_lines; // how many of its linked children have a living descendant or live themselves
} lineage_part;

lineage_part lineage_select(const lineage *self, const lineage_filter *filter);
void lineage_part_free(lineage_part *part);
// For each node, itself if it is chosen, else its nearest chosen ancestor along the links. The caller frees it.
int32_t *lineage_stand_ins(const lineage *self, const lineage_part *part);

static inline bool lineage_is_child(const lineage_node *node, int32_t parent) {
    return node->parents[0] == parent || node->parents[1] == parent;
}

// Reads a column at a node that may be NO_NODE.
static inline int32_t lineage_at(const int32_t *column, int32_t node) {
    return node == NO_NODE ? NO_NODE : column[node];
}
