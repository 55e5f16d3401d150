#include "common/history/answers/rows.h"

#include "common/history/names.h"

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

json_t *species_json(inquiry *ask, int32_t node, bool portrait) {
    sql_value id = sql_int(ask->lineage->nodes[node].id);
    json_t *species = row_json(database_row(ask->db, "SELECT " SPECIES_COLUMNS " FROM species WHERE id = ?1", id));
    if (!portrait) return species;
    sqlite3_stmt *row = database_row(ask->db, "SELECT genome, size FROM species_details WHERE species_id = ?1", id);
    json_object_set_new(species, "genome", json_loads(row_text(row, 0), 0, NULL));
    json_object_set_new(species, "size", column_json(row, 1));
    return species;
}

json_t *next_json(bool more, int64_t last) { return more ? json_integer(last) : json_null(); }
