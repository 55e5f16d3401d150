#include "common/history/clades.h"

#include "common/memory.h"

#include <math.h>
#include <stdlib.h>

static const double least_share = 0.005; // of all weight, for a branch to be parted from its stem

// Only the nodes with weight in their subtree, parents first: far fewer than a year's species.
typedef struct {
    int32_t node, parent; // `parent` is an index among these, or NO_NODE
    int32_t head;         // that of its clade's first species, or NO_NODE
    double whole, held;   // its weight with all its descendants', and with only those in the same clade
} branch;

typedef struct {
    branch *branches;
    int32_t count;
    double total;
} weighted_tree;

static weighted_tree weigh(const lineage *tree, const double *weights) {
    int32_t *places = lineage_column(tree, 0), count = 0;
    for (int32_t i = tree->count - 1; i >= 0; i--) {
        count += places[i] |= weights[i] > 0;
        if (tree->nodes[i].parents[0] != NO_NODE) places[tree->nodes[i].parents[0]] |= places[i];
    }
    weighted_tree self = {.branches = memory_zeroed((size_t)count + 1, sizeof(branch))};
    for (int32_t i = 0; i < tree->count; i++) {
        if (!places[i]) continue;
        places[i] = self.count;
        self.branches[self.count++] =
            (branch){i, lineage_at(places, tree->nodes[i].parents[0]), NO_NODE, .whole = weights[i]};
        self.total += weights[i];
    }
    for (int32_t i = self.count - 1; i >= 0; i--) {
        branch *here = &self.branches[i];
        here->held = here->whole;
        if (here->parent != NO_NODE) self.branches[here->parent].whole += here->whole;
    }
    free(places);
    return self;
}

// A founder's line counts in full, and a branch by the lighter of the two parts that it would leave.
static int32_t best_head(const weighted_tree *self, bool whole_founders) {
    int32_t best = NO_NODE;
    double best_gain = 0;
    for (int32_t i = 0; i < self->count; i++) {
        const branch *here = &self->branches[i];
        double gain = here->parent == NO_NODE && here->head == NO_NODE ? here->held : 0;
        if (here->head != NO_NODE && !whole_founders) {
            gain = fmin(here->held, self->branches[here->head].held - here->held);
            if (gain < least_share * self->total) continue;
        }
        if (gain <= best_gain) continue;
        best = i;
        best_gain = gain;
    }
    return best;
}

static void part_at(weighted_tree *self, int32_t head) {
    branch *branches = self->branches;
    int32_t stem = branches[head].head;
    for (int32_t i = branches[head].parent; i != NO_NODE && branches[i].head == stem; i = branches[i].parent)
        branches[i].held -= branches[head].held;
    branches[head].head = head;
    for (int32_t i = head + 1; i < self->count; i++)
        if (branches[i].head == stem && branches[i].parent != NO_NODE && branches[branches[i].parent].head == head)
            branches[i].head = head;
}

// Names each clade after the last ancestor that it and its branches share, and not one that died out long before.
static void move_heads_down(const weighted_tree *self, int32_t *named) {
    for (int32_t i = 0; i < self->count; i++) {
        const branch *here = &self->branches[i];
        if (here->head != NO_NODE && here->whole == self->branches[here->head].whole) named[here->head] = i;
    }
}

static int32_t stem_of(const weighted_tree *self, int32_t head) {
    int32_t parent = self->branches[head].parent;
    return parent == NO_NODE ? NO_NODE : self->branches[parent].head;
}

static void list_clades(const weighted_tree *self, const int32_t *named, int32_t stem, int32_t within,
                        clade_division *division, int32_t *numbers) {
    for (int32_t i = stem + 1; i < self->count; i++) {
        if (self->branches[i].head != i || stem_of(self, i) != stem) continue;
        numbers[i] = division->count++;
        division->all[numbers[i]] = (clade){self->branches[named[i]].node, within};
        list_clades(self, named, i, numbers[i], division, numbers);
    }
}

clade_division clades_divide(const lineage *tree, const double *weights, int32_t most, bool whole_founders) {
    weighted_tree self = weigh(tree, weights);
    int32_t *named = memory_zeroed((size_t)self.count + 1, sizeof *named);
    int32_t *numbers = memory_zeroed((size_t)self.count + 1, sizeof *numbers);
    for (int32_t head; most-- > 0 && (head = best_head(&self, whole_founders)) != NO_NODE;) {
        part_at(&self, head);
        named[head] = head;
    }
    if (!whole_founders) move_heads_down(&self, named);
    clade_division division = {.of_node = lineage_column(tree, NO_CLADE)};
    list_clades(&self, named, NO_NODE, NO_CLADE, &division, numbers);
    for (int32_t i = 0; i < self.count; i++)
        division.of_node[self.branches[i].node] = lineage_at(numbers, self.branches[i].head);
    for (int32_t i = 0; i < tree->count; i++)
        if (division.of_node[i] == NO_CLADE)
            division.of_node[i] = lineage_at(division.of_node, tree->nodes[i].parents[0]);
    free(named);
    free(numbers);
    free(self.branches);
    return division;
}
