// The part of the tree that fits a screen: the most notable species of a span, each hung from its nearest ancestor
// among them.
#include "common/history/answers/answers.h"
#include "common/history/answers/lineages.h"
#include "common/history/answers/rows.h"
#include "common/history/names.h"
#include "common/memory.h"

#include <math.h>
#include <stdlib.h>

enum { DEFAULT_SIZE = 200, MOST_FOCUSED_CHILDREN = 50 };

typedef enum { RANK_ORDINARY, RANK_FOUNDER, RANK_FORK, RANK_LIVING, RANK_WANTED, RANK_SUBJECT } rank;

typedef struct {
    rank rank;
    float weight;
    int32_t node;
} candidate;

static int most_notable_first(const void *left, const void *right) {
    const candidate *a = left, *b = right;
    if (a->rank != b->rank) return a->rank > b->rank ? -1 : 1;
    if (a->weight != b->weight) return a->weight > b->weight ? -1 : 1;
    return a->node - b->node;
}

// `ranks` holds what was asked for by name, and 0 elsewhere.
static void keep_notable(const lineage *all, const lineage_filter *filter, const int32_t *ranks, lineage_part *part,
                         size_t limit) {
    candidate *candidates = memory_zeroed((size_t)all->count + 1, sizeof *candidates);
    size_t count = 0;
    for (int32_t i = 0; i < all->count; i++) {
        if (!part->chosen[i] && !ranks[i]) continue;
        const lineage_node *node = &all->nodes[i];
        double span = fmin((double)node->extinct, (double)filter->to) - fmax((double)node->born, (double)filter->from);
        rank earned = node->extinct == STILL_ALIVE  ? RANK_LIVING
                      : part->living_lines[i] > 1   ? RANK_FORK
                      : node->parents[0] == NO_NODE ? RANK_FOUNDER
                                                    : RANK_ORDINARY;
        candidates[count++] = (candidate){ranks[i] ? (rank)ranks[i] : earned, (float)(span * node->peak), i};
    }
    if (count > limit) qsort(candidates, count, sizeof *candidates, most_notable_first);
    for (size_t i = 0; i < count; i++) part->chosen[candidates[i].node] = i < limit;
    free(candidates);
}

// Returns the page's last id if more follow, else 0.
static int64_t keep_page(const lineage *all, lineage_part *part, int64_t after, size_t limit) {
    size_t count = 0;
    for (int32_t i = 0; i < all->count; i++) {
        part->chosen[i] = part->chosen[i] && all->nodes[i].id > after && count++ < limit;
        if (part->chosen[i]) after = all->nodes[i].id;
    }
    return count > limit ? after : 0;
}

static int32_t *wanted_ranks(inquiry *ask, int32_t root) {
    const lineage *all = ask->lineage;
    int32_t *ranks = lineage_column(all, 0), focus = inquiry_node(ask, inquiry_text(ask, "focus")), children = 0;
    inquiry_mark_ids(ask, "include", ranks);
    for (int32_t i = 0; i < all->count; i++) {
        bool is_kin = false;
        for (int side = 0; side < 2 && focus != NO_NODE; side++)
            is_kin |= all->nodes[focus].parents[side] == i ||
                      (all->nodes[i].parents[side] == focus && children++ < MOST_FOCUSED_CHILDREN);
        ranks[i] = i == focus || i == root ? RANK_SUBJECT : ranks[i] || is_kin ? RANK_WANTED : 0;
    }
    return ranks;
}

static json_t *id_json(const lineage *all, int32_t node) {
    return node == NO_NODE ? json_null() : json_integer(all->nodes[node].id);
}

// The name of the parent that a hybrid does not hang from.
static json_t *other_parent_json(inquiry *ask, const lineage_node *node, int32_t link) {
    if (node->parents[1] == NO_NODE) return json_null();
    int32_t other = node->parents[node->parents[1] == link ? 0 : 1];
    if (other == NO_NODE) return json_null();
    return text_json(species_name(ask->db, ask->lineage->nodes[other].id));
}

static json_t *nodes_json(inquiry *ask, const lineage_part *part, bool portraits) {
    const lineage *all = ask->lineage;
    int32_t *stand_ins = lineage_stand_ins(all, part), *depths = lineage_column(all, 0);
    int32_t *descendants = lineage_column(all, 0), *founders = lineage_column(all, 0);
    for (int32_t i = all->count - 1; i >= 0; i--)
        if (part->link[i] != NO_NODE) descendants[part->link[i]] += descendants[i] + 1;
    json_t *list = json_array();
    for (int32_t i = 0; i < all->count; i++) {
        int32_t link = part->link[i], anchor = lineage_at(stand_ins, link), first_parent = all->nodes[i].parents[0];
        depths[i] = link == NO_NODE ? 0 : depths[link] + 1;
        founders[i] = first_parent == NO_NODE ? i : founders[first_parent];
        if (!part->chosen[i]) continue;
        json_t *species = species_json(ask, i, portraits);
        int skipped = anchor == NO_NODE ? depths[i] : depths[i] - depths[anchor] - 1;
        json_object_update_new(species, json_pack("{so si si so}", "anchor", id_json(all, anchor), "skipped", skipped,
                                                  "descendants", descendants[i], "founder", id_json(all, founders[i])));
        json_object_set_new(species, "other_parent", other_parent_json(ask, &all->nodes[i], link));
        json_array_append_new(list, species);
    }
    free(stand_ins);
    free(depths);
    free(descendants);
    free(founders);
    return list;
}

json_t *answer_tree(inquiry *ask) {
    const lineage *all = ask->lineage;
    lineage_filter filter = inquiry_filter(ask, KEEP_LIVING_AND_ANCESTORS);
    size_t limit = inquiry_whole(ask, "limit", DEFAULT_SIZE, 1, HISTORY_LARGEST_TREE);
    int64_t after = inquiry_whole(ask, "after", -1, 0, LARGEST_NUMBER), next = 0;
    bool portraits = inquiry_switch(ask, "portraits");
    int32_t lineages = (int32_t)inquiry_whole(ask, "lineages", 0, 0, MOST_CLADES);
    int32_t *ranks = wanted_ranks(ask, filter.root);
    json_t *answer = NULL;
    if (!ask->refused) {
        lineage_part part = lineage_select(all, &filter);
        json_int_t total = 0;
        for (int32_t i = 0; i < all->count; i++) total += part.chosen[i];
        if (after < 0)
            keep_notable(all, &filter, ranks, &part, limit);
        else
            next = keep_page(all, &part, after, limit);
        answer = json_pack("{sI sI sI sI so so}", "first_tick", (json_int_t)ask->first_tick, "from_tick",
                           (json_int_t)filter.from, "to_tick", (json_int_t)filter.to, "total", total, "species",
                           nodes_json(ask, &part, portraits), "next", next_json(next, next));
        lineage_part_free(&part);
        lineages_question shares = {filter.from, filter.to, DEFAULT_SAMPLES, .most = lineages};
        if (lineages)
            json_object_set_new(answer, "lineages", lineages_json(ask, &shares, json_object_get(answer, "species")));
    }
    free(ranks);
    return answer;
}
