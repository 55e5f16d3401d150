// All that is known of one species.
#include "common/history/answers/answers.h"
#include "common/history/answers/rows.h"

enum { MOST_CHILDREN = 50 };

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
    add_restockings(ask, species, &ask->lineage->nodes[node]);
    add_family(ask, species, node);
    return species;
}
