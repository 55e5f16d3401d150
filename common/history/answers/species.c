// All that is known of one species.
#include "common/history/answers/answers.h"
#include "common/history/answers/changes.h"
#include "common/history/answers/rows.h"

enum { MOST_CHILDREN = 50, MOST_IN_DIET = 12 };

static void add_details(inquiry *ask, json_t *species, sql_value id) {
    sqlite3_stmt *deaths = database_row(ask->db, "SELECT deaths FROM species_details WHERE species_id = ?1", id);
    json_object_set_new(species, "deaths", named_json(ask, "deaths", json_loads(row_text(deaths, 0), 0, NULL)));
    json_object_update_new(
        species, row_json(database_row(
                     ask->db, "SELECT births, signature_trait FROM species_details WHERE species_id = ?1", id)));
    json_object_set_new(
        species, "birthplace",
        row_json(
            database_row(ask->db, "SELECT birth_x AS x, birth_y AS y FROM species_details WHERE species_id = ?1", id)));
}

// `query` gives a food or a species, and its count, largest first. `total` gives the sum of all counts.
static json_t *diet_json(inquiry *ask, const char *query, const char *total, sql_value id) {
    json_t *list = json_array();
    int64_t sum = database_run(ask->db, total, id);
    for (sqlite3_stmt *rows = database_query(ask->db, query, id, sql_int(MOST_IN_DIET));
         database_next(ask->db, rows);) {
        int64_t other = row_int(rows, 0), count = row_int(rows, 1);
        int32_t node = lineage_find(ask->lineage, other);
        json_t *item =
            other < 0 ? json_pack("{so}", "food", food_json(ask, other))
                      : row_json(database_row(ask->db, "SELECT id, name, hue, saturation FROM species WHERE id = ?1",
                                              sql_int(other)));
        if (node != NO_NODE)
            json_object_set_new(item, "alive", json_boolean(ask->lineage->nodes[node].extinct == STILL_ALIVE));
        json_object_update_new(item, json_pack("{sI so}", "count", (json_int_t)count, "share", share_json(count, sum)));
        json_array_append_new(list, item);
    }
    return list;
}

#define ITS_MEALS " FROM meal_totals WHERE species_id = ?1"
#define MEALS_OF_IT " FROM meal_totals WHERE eaten = ?1 AND eaten > 0" // the second term admits the partial index
#define MOST_FIRST " ORDER BY count DESC, 1 LIMIT ?2"

static void add_food_chain(inquiry *ask, json_t *species, sql_value id) {
    json_object_set_new(species, "eats",
                        diet_json(ask, "SELECT eaten, count" ITS_MEALS MOST_FIRST, "SELECT sum(count)" ITS_MEALS, id));
    json_object_set_new(
        species, "eaten_by",
        diet_json(ask, "SELECT species_id, count" MEALS_OF_IT MOST_FIRST, "SELECT sum(count)" MEALS_OF_IT, id));
    int32_t culprit = lineage_find(ask->lineage, json_integer_value(json_object_get(species, "extinction_species_id")));
    json_object_set_new(species, "extinction_species",
                        culprit == NO_NODE ? json_null() : species_json(ask, culprit, true));
}

// Only founders are brought back, which spares other cards a search through the events.
static void add_restockings(inquiry *ask, json_t *species, const lineage_node *node) {
    sqlite3_stmt *row = database_row(ask->db,
                                     "SELECT ifnull(sum(count), 0) AS restock_count, max(tick) AS last_restock_tick,"
                                     " max(at) AS last_restock_at FROM events"
                                     " WHERE ?2 AND species_id = ?1 AND kind = 'immigration'",
                                     sql_int(node->id), sql_int(node->parents[0] == NO_NODE));
    json_object_update_new(species, row_json(row));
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
        if (lineage_is_child(&all->nodes[i], subject) && child_count++ < MOST_CHILDREN)
            json_array_append_new(children, species_json(ask, i, true));
    }
    lineage_part_free(&clade);
    json_object_update_new(species,
                           json_pack("{so so sI sI sI}", "parents", parents, "children", children, "child_count",
                                     child_count, "descendant_count", descendants, "living_descendant_count", living));
}

json_t *answer_species(inquiry *ask) {
    int32_t node = inquiry_node(ask, ask->subject);
    if (ask->refused) return NULL;
    json_t *species = species_json(ask, node, true);
    add_details(ask, species, sql_int(ask->lineage->nodes[node].id));
    changes_add_to_card(ask, species, &ask->lineage->nodes[node]);
    add_food_chain(ask, species, sql_int(ask->lineage->nodes[node].id));
    add_restockings(ask, species, &ask->lineage->nodes[node]);
    add_family(ask, species, node);
    return species;
}
