#include "common/history/answers/rows.h"

#include "common/fate.h"
#include "common/history/names.h"

#include <math.h>
#include <stdlib.h>

json_t *text_json(const char *text) {
    json_t *value = json_string(text);
    if (value) return value;
    char *mended = text_as_printable(text);
    value = json_string(mended);
    free(mended);
    return value;
}

static json_t *column_json(sqlite3_stmt *row, int column) {
    switch (sqlite3_column_type(row, column)) {
    case SQLITE_NULL: return json_null();
    case SQLITE_INTEGER: return json_integer(row_int(row, column));
    case SQLITE_FLOAT: return json_real(row_real(row, column));
    default: return text_json(row_text(row, column));
    }
}

json_t *row_json(sqlite3_stmt *row) {
    json_t *object = json_object();
    for (int i = 0; i < sqlite3_column_count(row); i++)
        json_object_set_new(object, sqlite3_column_name(row, i), column_json(row, i));
    return object;
}

static void add_extinction_text(inquiry *ask, json_t *species) {
    const char *cause = json_string_value(json_object_get(species, "extinction_cause"));
    const char *food = json_string_value(json_object_get(species, "extinction_food"));
    int64_t other = json_integer_value(json_object_get(species, "extinction_species_id"));
    const char *culprit = other ? species_name(ask->db, other) : food ? food : "";
    json_object_set_new(species, "extinction_text",
                        cause ? text_json(fate_describe(cause, culprit).text) : json_null());
}

json_t *species_json(inquiry *ask, int32_t node, bool portrait) {
    sql_value id = sql_int(ask->lineage->nodes[node].id);
    json_t *species = row_json(
        database_row(ask->db, "SELECT " SPECIES_COLUMNS ", " LATER_SPECIES_COLUMNS " FROM species WHERE id = ?1", id));
    add_extinction_text(ask, species);
    if (!portrait) return species;
    sqlite3_stmt *row = database_row(
        ask->db, "SELECT genome, size FROM species_samples WHERE species_id = ?1 ORDER BY tick DESC LIMIT 1", id);
    if (!row) row = database_row(ask->db, "SELECT genome, size FROM species_details WHERE species_id = ?1", id);
    json_object_set_new(species, "genome", json_loads(row_text(row, 0), 0, NULL));
    json_object_set_new(species, "size", column_json(row, 1));
    return species;
}

json_t *named_json(inquiry *ask, const char *list, json_t *array) {
    json_t *map = json_object();
    sqlite3_stmt *rows =
        database_query(ask->db, "SELECT position, name FROM vocabulary WHERE list = ?1", sql_text(list));
    while (database_next(ask->db, rows)) {
        json_t *value = json_array_get(array, (size_t)row_int(rows, 0));
        if (value) json_object_set(map, row_text(rows, 1), value);
    }
    json_decref(array);
    return map;
}

json_t *food_json(inquiry *ask, int64_t eaten) {
    if (eaten > 0) return json_null();
    sqlite3_stmt *row = database_row(
        ask->db, "SELECT name FROM vocabulary WHERE list = 'food_preference' AND position = -1 - ?1", sql_int(eaten));
    return text_json(row_text(row, 0));
}

json_t *share_json(int64_t part, int64_t whole) {
    return json_real(whole > 0 ? round(1e4 * (double)part / (double)whole) / 1e4 : 0);
}

int64_t population_at(inquiry *ask, const lineage_node *node, int64_t tick) {
    if (node->extinct <= tick) return 0;
    return database_run(ask->db,
                        "SELECT population FROM census WHERE species_id = ?1"
                        " AND tick = (SELECT max(tick) FROM census WHERE tick <= ?2)",
                        sql_int(node->id), sql_int(tick));
}

json_t *next_json(bool more, int64_t last) { return more ? json_integer(last) : json_null(); }
