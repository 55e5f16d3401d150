// Divides the tree of first parents into a few parts of like weight, so that a chart of them tells branches apart
// whether the species come from sixteen founders or from one.
#pragma once

#include "common/history/lineage.h"

enum { MOST_CLADES = 32, NO_CLADE = -1 };

// A species and its descendants through first parents, less those in other clades.
typedef struct {
    int32_t head;   // a node
    int32_t within; // the clade that it branched from, or NO_CLADE
} clade;

typedef struct {
    clade all[MOST_CLADES]; // each follows the one that it branched from
    int32_t count;
    int32_t *of_node; // the clade of each, or NO_CLADE. The caller frees it
} clade_division;

// `weights` has one for each node.
clade_division clades_divide(const lineage *tree, const double *weights, int32_t most, bool whole_founders);
