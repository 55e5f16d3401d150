#include "server/store/attendance_rows.h"

#include "common/history/moment.h"

void attendance_row_add(database *db, const attendance_row *counts) {
    database_run(db,
                 "INSERT INTO attendance VALUES (?1, date(?2, 'unixepoch'), ?2 / 3600 % 24, ?3, ?4, ?5, ?6)"
                 " ON CONFLICT DO UPDATE SET visits = visits + ?3, visit_seconds = visit_seconds + ?4,"
                 " actions = actions + ?5, up_seconds = up_seconds + ?6",
                 sql_text(utc_text_of(counts->start).text), sql_int(counts->start + counts->utc_offset),
                 sql_int(counts->visits), sql_int(counts->visit_seconds), sql_int(counts->actions),
                 sql_int(counts->up_seconds));
}
