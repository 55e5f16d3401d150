// Dividing a tree into lineages.
#include "common/history/clades.h"
#include "common/random.h"

#include <criterion/criterion.h>

enum { NODES = 600 };

static lineage_node nodes[NODES];
static double weights[NODES];
static const lineage tree = {.nodes = nodes, .count = NODES};

static bool descends_from(int32_t node, int32_t ancestor) {
    while (node > ancestor) node = nodes[node].parents[0];
    return node == ancestor;
}

// Only the last third has animals, and nearly all of it descends from one founder.
static void grow(uint64_t seed) {
    random_stream dice = random_keyed(seed, 0, 0, 0);
    for (int32_t i = 0; i < NODES; i++) {
        int32_t parent = i < 5 ? NO_NODE : i - 1 - (int32_t)random_below(&dice, min_u((uint32_t)i, 25));
        nodes[i] = (lineage_node){.id = i + 1, .parents = {parent, NO_NODE}};
        weights[i] = i > 2 * NODES / 3 ? 1 + random_below(&dice, 100) : 0;
    }
}

Test(clades, divide_the_animals_evenly_even_under_one_founder) {
    for (uint64_t seed = 1; seed <= 20; seed++) {
        grow(seed);
        clade_division division = clades_divide(&tree, weights, 12, false);
        cr_assert_eq(division.count, 12);
        double held[MOST_CLADES] = {0}, total = 0;
        for (int32_t node = 0; node < NODES; node++) {
            if (weights[node] == 0) continue;
            int32_t nearest = NO_CLADE;
            for (int32_t i = 0; i < division.count; i++)
                if (descends_from(node, division.all[i].head)) nearest = i;
            cr_assert_eq(division.of_node[node], nearest, "seed %lu, node %d", seed, node);
            if (nearest != NO_CLADE) held[nearest] += weights[node];
            total += weights[node];
        }
        for (int32_t i = 0; i < division.count; i++) {
            clade part = division.all[i];
            cr_assert(held[i] > 0 && held[i] < 0.25 * total, "seed %lu: %g", seed, held[i] / total);
            cr_assert(part.within == NO_CLADE ||
                      (part.within < i && descends_from(part.head, division.all[part.within].head)));
        }
        free(division.of_node);
    }
}

Test(clades, can_be_whole_founders_lines) {
    grow(1);
    clade_division division = clades_divide(&tree, weights, 12, true);
    for (int32_t node = 0; node < NODES; node++) {
        if (weights[node] == 0) continue;
        clade part = division.all[division.of_node[node]];
        cr_assert(nodes[part.head].parents[0] == NO_NODE && descends_from(node, part.head));
    }
    free(division.of_node);
}

Test(clades, a_line_is_named_after_the_last_ancestor_that_its_animals_share) {
    for (int32_t i = 0; i < NODES; i++) nodes[i] = (lineage_node){.parents = {min_i(i - 1, 400), NO_NODE}};
    weights[500] = weights[550] = 1;
    clade_division division = clades_divide(&tree, weights, 1, false);
    cr_assert(division.count == 1 && division.all[0].head == 400);
    free(division.of_node);
}
