#include "common/history/tick_times.h"

#include "common/history/moment.h"

typedef struct {
    bool found;
    int64_t tick, unix_time;
} mark;

#define NEAREST_OF(marks, condition, order) \
    "SELECT * FROM (SELECT * FROM (" marks ") WHERE " condition " ORDER BY " order " LIMIT 1)"
#define FEW_MARKS                                                                                       \
    "SELECT first_tick AS tick, created_at AS at FROM world UNION ALL SELECT tick, saved_at FROM world" \
    " UNION ALL SELECT tick, at FROM checkpoints UNION ALL SELECT tick, at FROM moments"
// clang-format off
#define NEAREST(condition, order)                                                                     \
    "SELECT tick, unixepoch(at) FROM (" NEAREST_OF(FEW_MARKS, condition, order)                       \
    " UNION ALL " NEAREST_OF("SELECT tick, at FROM events", condition, order)                         \
    " UNION ALL " NEAREST_OF("SELECT born_tick AS tick, born_at AS at FROM species", condition, order) \
    " UNION ALL " NEAREST_OF("SELECT extinct_tick AS tick, extinct_at AS at FROM species", condition, order) \
    ") ORDER BY " order " LIMIT 1"
// clang-format on

static mark find_mark(database *db, const char *query, sql_value bound) {
    sqlite3_stmt *row = database_row(db, query, bound);
    mark nearest = {row != NULL, row_int(row, 0), row_int(row, 1)};
    sqlite3_reset(row);
    return nearest;
}

int64_t tick_at_time(database *db, int64_t unix_time) {
    utc_text at = utc_text_of(unix_time);
    mark before = find_mark(db, NEAREST("at <= ?1", "at DESC, tick DESC"), sql_text(at.text));
    mark after = find_mark(db, NEAREST("at > ?1", "at, tick"), sql_text(at.text));
    if (!before.found) return -1;
    if (!after.found || after.tick <= before.tick) return before.tick;
    double share = (double)(unix_time - before.unix_time) / (double)(after.unix_time - before.unix_time);
    return before.tick + (int64_t)(share * (double)(after.tick - before.tick));
}

int64_t time_at_tick(database *db, int64_t tick) {
    mark before = find_mark(db, NEAREST("tick <= ?1", "tick DESC, at"), sql_int(tick));
    mark after = find_mark(db, NEAREST("tick > ?1", "tick, at"), sql_int(tick));
    if (!before.found || !after.found) return before.found ? before.unix_time : after.unix_time;
    double share = (double)(tick - before.tick) / (double)(after.tick - before.tick);
    return before.unix_time + (int64_t)(share * (double)(after.unix_time - before.unix_time));
}
