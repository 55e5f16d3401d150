#include "server/store/programme_rows.h"

#include <stdio.h>

uint32_t programme_rows_read(database *db, buffer *found) {
    sqlite3_stmt *rows =
        database_query(db, "SELECT id, times, command FROM programme WHERE removed_tick IS NULL ORDER BY id");
    while (database_next(db, rows)) {
        programme_row entry = {.id = (uint32_t)row_int(rows, 0)};
        snprintf(entry.times, sizeof entry.times, "%s", row_text(rows, 1));
        snprintf(entry.command, sizeof entry.command, "%s", row_text(rows, 2));
        sqlite3_stmt *firings = database_query(
            db, "SELECT local_time FROM programme_firings WHERE entry_id = ?1 ORDER BY id DESC", sql_int(entry.id));
        for (int i = 0; i < PROGRAMME_FIRINGS_KEPT && database_next(db, firings); i++)
            entry.firings[i] = row_int(firings, 0);
        buffer_append(found, &entry, sizeof entry);
    }
    return (uint32_t)database_run(db, "SELECT max(id) FROM programme");
}

void programme_row_add(database *db, int64_t id, uint64_t tick, const char *times, const char *command) {
    database_run(db, "INSERT INTO programme VALUES (?1, ?2, ?3, ?4, NULL)", sql_int(id), sql_text(times),
                 sql_text(command), sql_int(tick));
}

void programme_row_remove(database *db, int64_t id, uint64_t tick) {
    database_run(db, "UPDATE programme SET removed_tick = ?2 WHERE id = ?1", sql_int(id), sql_int(tick));
}

void programme_row_note_firing(database *db, int64_t id, int64_t local_time) {
    database_run(db, "INSERT INTO programme_firings (entry_id, local_time) VALUES (?1, ?2)", sql_int(id),
                 sql_int(local_time));
    database_run(db,
                 "DELETE FROM programme_firings WHERE entry_id = ?1 AND id <= (SELECT id FROM programme_firings"
                 " WHERE entry_id = ?1 ORDER BY id DESC LIMIT 1 OFFSET ?2)",
                 sql_int(id), sql_int(PROGRAMME_FIRINGS_KEPT));
}

// Firings stay, since going back in the world does not turn the wall's clock back.
void programme_rows_cut(database *db, int64_t tick) {
    database_run(db, "DELETE FROM programme_firings WHERE entry_id IN (SELECT id FROM programme WHERE added_tick > ?1)",
                 sql_int(tick));
    database_run(db, "DELETE FROM programme WHERE added_tick > ?1", sql_int(tick));
    database_run(db, "UPDATE programme SET removed_tick = NULL WHERE removed_tick > ?1", sql_int(tick));
}
