#include "server/store/archive/moments.h"

#define SELECT_MOMENTS                                                                                               \
    "SELECT id, tick, inputs, rules, state_version, bytes, checksum, unixepoch(at), follows, ifnull(last_tick, -1)," \
    " last_input FROM moments"

static kept_moment moment_of(sqlite3_stmt *row) {
    return (kept_moment){{row_int(row, 0), row_int(row, 1), row_int(row, 2), row_int(row, 3), row_int(row, 4),
                          row_int(row, 5), row_int(row, 6)},
                         row_int(row, 7),
                         row_int(row, 8),
                         row_int(row, 9),
                         row_int(row, 10)};
}

void moments_read(database *db, buffer *moments) {
    for (sqlite3_stmt *rows = database_query(db, SELECT_MOMENTS " ORDER BY id"); database_next(db, rows);) {
        kept_moment read = moment_of(rows);
        buffer_append(moments, &read, sizeof read);
    }
}

bool moments_find_open(database *db, kept_moment *found) {
    sqlite3_stmt *row = database_row(db, SELECT_MOMENTS " WHERE last_tick IS NULL");
    *found = moment_of(row);
    sqlite3_reset(row);
    return row != NULL;
}

int64_t moment_add(database *db, const checkpoint *saved, bool follows) {
    return database_run(db,
                        "INSERT INTO moments (tick, inputs, rules, state_version, bytes, checksum, at, follows,"
                        " last_input) SELECT tick, inputs, rules, state_version, bytes, checksum, at, ?2, inputs"
                        " FROM checkpoints WHERE id = ?1 RETURNING id",
                        sql_int(saved->id), sql_int(follows));
}

void moment_drop_journal(archive_place place, int64_t id) {
    for (int64_t file;
         (file = database_run(place.db, "SELECT id FROM journal_files WHERE moment_id = ?1", sql_int(id)));)
        archived_remove(place, ARCHIVED_JOURNAL, file);
    database_run(place.db, "UPDATE moments SET last_tick = tick, last_input = inputs WHERE id = ?1", sql_int(id));
    database_run(place.db, "UPDATE moments SET follows = 0 WHERE id = (SELECT min(id) FROM moments WHERE id > ?1)",
                 sql_int(id));
}

void moment_remove(archive_place place, int64_t id) {
    database *db = place.db;
    int64_t heir = database_run(
        db, "SELECT max(id) FROM moments WHERE id < ?1 AND (SELECT follows FROM moments WHERE id = ?1)", sql_int(id));
    if (heir) {
        database_run(db,
                     "UPDATE moments SET (last_tick, last_input) ="
                     " (SELECT last_tick, last_input FROM moments WHERE id = ?1) WHERE id = ?2",
                     sql_int(id), sql_int(heir));
        database_run(db, "UPDATE journal_files SET moment_id = ?2 WHERE moment_id = ?1", sql_int(id), sql_int(heir));
    } else {
        moment_drop_journal(place, id);
    }
    archived_remove(place, ARCHIVED_MOMENT, id);
}
