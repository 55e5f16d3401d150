#include "common/history/names.h"
#include "common/history/routes/routes.h"
#include "common/history/routes/rows.h"

#include <stdlib.h>

enum { MOST_CHILDREN = 50 };
enum { ANY, ALIVE, EXTINCT };

typedef struct {
    int status;
    int64_t tick; // at which the status holds
    int32_t parent, named;
    int32_t *listed, *found; // marks, or NULL for no such condition
} species_filter;

static int32_t *search(inquiry *ask, const char *text) {
    int32_t *found = lineage_column(ask->lineage, 0);
    char *key = name_key(text);
    sqlite3_stmt *rows = database_query(ask->db, "SELECT id FROM species WHERE instr(name_key, ?1)", sql_text(key));
    while (database_next(ask->db, rows)) {
        int32_t node = lineage_find(ask->lineage, row_int(rows, 0));
        if (node != NO_NODE) found[node] = 1;
    }
    free(key);
    return found;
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

static bool is_child(const lineage_node *node, int32_t parent) {
    return node->parents[0] == parent || node->parents[1] == parent;
}

static bool passes(const species_filter *filter, const lineage_node *node, int32_t index) {
    int status = node->extinct > filter->tick ? ALIVE : EXTINCT;
    return node->born <= filter->tick && (filter->status == ANY || filter->status == status) &&
           (filter->parent == NO_NODE || is_child(node, filter->parent)) &&
           (filter->named == NO_NODE || filter->named == index) && (!filter->listed || filter->listed[index]) &&
           (!filter->found || filter->found[index]);
}

// The latest count at or before the tick, or null if the species came and went between two censuses.
static json_t *population_then(inquiry *ask, const lineage_node *node, int64_t tick) {
    if (node->extinct <= tick) return json_integer(0);
    int64_t population = database_run(ask->db,
                                      "SELECT population FROM census WHERE species_id = ?1 AND tick = (SELECT "
                                      "max(tick) FROM census WHERE tick <= ?2)",
                                      sql_int(node->id), sql_int(tick));
    return population ? json_integer(population) : json_null();
}

json_t *route_species_list(inquiry *ask) {
    const lineage *all = ask->lineage;
    species_filter filter = read_filter(ask);
    bool newest_first = inquiry_newest_first(ask), portraits = inquiry_switch(ask, "portraits"), more = false;
    int64_t after = inquiry_whole(ask, "after", newest_first ? LARGEST_NUMBER : 0, 0, LARGEST_NUMBER), total = 0;
    size_t limit = inquiry_whole(ask, "limit", DEFAULT_PAGE, 1, LARGEST_PAGE);
    json_t *page = json_array();
    for (int32_t step = 0; step < all->count && !ask->refused; step++) {
        int32_t index = newest_first ? all->count - 1 - step : step;
        const lineage_node *node = &all->nodes[index];
        if (!passes(&filter, node, index)) continue;
        total++;
        if (newest_first ? node->id >= after : node->id <= after) continue;
        more = json_array_size(page) == limit;
        if (more) continue;
        json_t *species = species_json(ask, index, portraits);
        if (inquiry_text(ask, "at"))
            json_object_set_new(species, "population_then", population_then(ask, node, filter.tick));
        json_array_append_new(page, species);
        after = node->id;
    }
    free(filter.listed);
    free(filter.found);
    return json_pack("{sI so so}", "total", (json_int_t)total, "species", page, "next", next_json(more, after));
}

static json_t *named_values(inquiry *ask, const char *query, sql_value id) {
    json_t *values = json_object();
    for (sqlite3_stmt *rows = database_query(ask->db, query, id); database_next(ask->db, rows);) {
        bool whole = sqlite3_column_type(rows, 1) == SQLITE_INTEGER;
        json_object_set_new(values, row_text(rows, 0),
                            whole ? json_integer(row_int(rows, 1)) : json_real(row_real(rows, 1)));
    }
    return values;
}

static void add_details(inquiry *ask, json_t *species, sql_value id) {
    static const char *const lists[][2] = {
        {"genes", "SELECT gene, value FROM genes WHERE species_id = ?1"},
        {"traits", "SELECT trait, value FROM traits WHERE species_id = ?1"},
        {"food_preference", "SELECT food, value FROM food_preferences WHERE species_id = ?1"},
        {"deaths", "SELECT cause, count FROM deaths WHERE species_id = ?1"},
    };
    for (size_t i = 0; i < sizeof lists / sizeof *lists; i++)
        json_object_set_new(species, lists[i][0], named_values(ask, lists[i][1], id));
    json_object_update_new(
        species, row_json(database_row(
                     ask->db, "SELECT births, signature_trait FROM species_details WHERE species_id = ?1", id)));
    json_object_set_new(
        species, "birthplace",
        row_json(
            database_row(ask->db, "SELECT birth_x AS x, birth_y AS y FROM species_details WHERE species_id = ?1", id)));
}

static void add_family(inquiry *ask, json_t *species, int32_t subject) {
    const lineage *all = ask->lineage;
    json_t *parents = json_array(), *children = json_array();
    for (int side = 0; side < 2; side++) {
        int32_t parent = all->nodes[subject].parents[side];
        if (parent != NO_NODE) json_array_append_new(parents, species_json(ask, parent, true));
    }
    lineage_part clade = lineage_select(all, &(lineage_filter){.root = subject, .from = INT64_MIN, .to = INT64_MAX});
    json_int_t child_count = 0, descendants = 0, living = 0;
    for (int32_t i = subject + 1; i < all->count; i++) {
        descendants += clade.chosen[i];
        living += clade.chosen[i] && all->nodes[i].extinct == STILL_ALIVE;
        if (is_child(&all->nodes[i], subject) && child_count++ < MOST_CHILDREN)
            json_array_append_new(children, species_json(ask, i, true));
    }
    lineage_part_free(&clade);
    json_object_update_new(species,
                           json_pack("{so so sI sI sI}", "parents", parents, "children", children, "child_count",
                                     child_count, "descendant_count", descendants, "living_descendant_count", living));
}

json_t *route_species(inquiry *ask) {
    int32_t node = inquiry_node(ask, ask->subject);
    if (ask->refused) return NULL;
    json_t *species = species_json(ask, node, true);
    add_details(ask, species, sql_int(ask->lineage->nodes[node].id));
    add_family(ask, species, node);
    return species;
}
