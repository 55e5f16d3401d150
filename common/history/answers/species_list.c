// Lists of species: filtered, searched and paged.
#include "common/history/answers/answers.h"
#include "common/history/answers/rows.h"
#include "common/history/names.h"
#include "common/name.h"

#include <stdlib.h>
#include <string.h>

enum { ANY, ALIVE, EXTINCT };
enum { OLDEST_FIRST, NEWEST_FIRST, BEST_MATCH_FIRST };
typedef enum { NAME_UNLIKE, NAME_HOLDS, NAME_STARTS, NAME_SAME, NAME_AS_TYPED } name_match;

typedef struct {
    int status;
    int64_t tick; // at which the status holds
    int32_t parent, named;
    int32_t *listed, *found; // 0 for a node that fails the condition; NULL for no such condition
} species_filter;

// Gives each node its name_match.
static int32_t *search(inquiry *ask, const char *text) {
    int32_t *found = lineage_column(ask->lineage, NAME_UNLIKE);
    char *folded = name_fold(text);
    for (sqlite3_stmt *rows = database_query(ask->db, "SELECT id, name_key FROM species");
         database_next(ask->db, rows);) {
        char *name = name_fold(row_text(rows, 1));
        const char *place = *folded ? strstr(name, folded) : strstr(row_text(rows, 1), text);
        int32_t node = place ? lineage_find(ask->lineage, row_int(rows, 0)) : NO_NODE;
        if (node != NO_NODE) found[node] = place != name ? NAME_HOLDS : name[strlen(folded)] ? NAME_STARTS : NAME_SAME;
        free(name);
    }
    free(folded);
    return found;
}

// What the text would give as a SPECIES comes before all else. An id is no part of a name, so only this order finds it.
static void put_named_first(inquiry *ask, const char *text, int32_t *found) {
    int64_t id = name_owner(ask->db, text);
    if (!id) name_read_id(text, &id);
    int32_t node = lineage_find(ask->lineage, id);
    if (node != NO_NODE) found[node] = NAME_AS_TYPED;
}

static species_filter read_filter(inquiry *ask) {
    species_filter filter = {.status =
                                 inquiry_choice(ask, "status", (const char *const[]){"any", "alive", "extinct", NULL})};
    if (inquiry_text(ask, "at") && !inquiry_text(ask, "status")) filter.status = ALIVE;
    filter.tick = inquiry_end(ask, "at", ask->tick);
    filter.parent = inquiry_node(ask, inquiry_text(ask, "parent"));
    filter.named = inquiry_node(ask, inquiry_text(ask, "name"));
    if (inquiry_text(ask, "ids")) inquiry_mark_ids(ask, "ids", filter.listed = lineage_column(ask->lineage, 0));
    if (inquiry_text(ask, "search")) filter.found = search(ask, inquiry_text(ask, "search"));
    return filter;
}

static bool passes(const species_filter *filter, const lineage_node *node, int32_t index) {
    int status = node->extinct > filter->tick ? ALIVE : EXTINCT;
    return node->born <= filter->tick && (filter->status == ANY || filter->status == status) &&
           (filter->parent == NO_NODE || lineage_is_child(node, filter->parent)) &&
           (filter->named == NO_NODE || filter->named == index) && (!filter->listed || filter->listed[index]) &&
           (!filter->found || filter->found[index]);
}

// The latest count at or before the tick, or null if the species came and went between two censuses.
static json_t *population_then(inquiry *ask, const lineage_node *node, int64_t tick) {
    int64_t population = population_at(ask, node, tick);
    return population || node->extinct <= tick ? json_integer(population) : json_null();
}

typedef struct {
    json_t *items;
    size_t limit;
    bool portraits;
    json_int_t total; // that pass the filter, on this page or not
    bool more;
    int64_t last_id;
} species_page;

static void add_to_page(inquiry *ask, const species_filter *filter, species_page *page, int32_t index) {
    page->more = json_array_size(page->items) == page->limit;
    if (page->more) return;
    const lineage_node *node = &ask->lineage->nodes[index];
    json_t *species = species_json(ask, index, page->portraits);
    if (inquiry_text(ask, "at"))
        json_object_set_new(species, "population_then", population_then(ask, node, filter->tick));
    json_array_append_new(page->items, species);
    page->last_id = node->id;
}

static void list_by_age(inquiry *ask, const species_filter *filter, species_page *page, bool newest_first) {
    const lineage *all = ask->lineage;
    int64_t after = inquiry_whole(ask, "after", newest_first ? LARGEST_NUMBER : 0, 0, LARGEST_NUMBER);
    for (int32_t step = 0; step < all->count && !ask->refused; step++) {
        int32_t index = newest_first ? all->count - 1 - step : step;
        const lineage_node *node = &all->nodes[index];
        if (!passes(filter, node, index)) continue;
        page->total++;
        if (newest_first ? node->id < after : node->id > after) add_to_page(ask, filter, page, index);
    }
}

// Among equal matches, the living come first, and then the newest.
static void list_by_match(inquiry *ask, const species_filter *filter, species_page *page) {
    const lineage *all = ask->lineage;
    if (!filter->found || inquiry_text(ask, "after")) {
        inquiry_refuse(ask, "order=match needs search, and has no pages to give after");
        return;
    }
    put_named_first(ask, inquiry_text(ask, "search"), filter->found);
    for (int32_t rank = 2 * NAME_AS_TYPED + 1; rank >= 2 * NAME_HOLDS && !ask->refused; rank--) {
        for (int32_t index = all->count - 1; index >= 0; index--) {
            const lineage_node *node = &all->nodes[index];
            if (2 * filter->found[index] + (node->extinct == STILL_ALIVE) != rank || !passes(filter, node, index))
                continue;
            page->total++;
            add_to_page(ask, filter, page, index);
        }
    }
    page->more = false;
}

json_t *answer_species_list(inquiry *ask) {
    species_filter filter = read_filter(ask);
    species_page page = {.items = json_array(),
                         .limit = inquiry_whole(ask, "limit", DEFAULT_PAGE, 1, LARGEST_PAGE),
                         .portraits = inquiry_switch(ask, "portraits")};
    int order = inquiry_choice(ask, "order", (const char *const[]){"oldest", "newest", "match", NULL});
    if (order == BEST_MATCH_FIRST)
        list_by_match(ask, &filter, &page);
    else
        list_by_age(ask, &filter, &page, order == NEWEST_FIRST);
    free(filter.listed);
    free(filter.found);
    return json_pack("{sI so so}", "total", page.total, "species", page.items, "next",
                     next_json(page.more, page.last_id));
}
