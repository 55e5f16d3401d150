// Which of the world's past a fork can reach.
#include "common/history/answers/answers.h"
#include "common/history/tick_times.h"

#include <limits.h>
#include <string.h>
#include <unistd.h>

enum { QUICK_REPLAY_TICKS = 10 * 60 * 60 };

static json_t *time_json(inquiry *ask, int64_t tick) {
    return json_string(utc_text_of(time_at_tick(ask->db, tick)).text);
}

static json_t *span_json(inquiry *ask, int64_t from) {
    return json_pack("{sI so sI so}", "from_tick", (json_int_t)from, "from_at", time_json(ask, from), "to_tick",
                     (json_int_t)ask->tick, "to_at", time_json(ask, ask->tick));
}

// A backup lists its original's moments, which come within reach only if their folder is copied beside it.
static bool has_archive(const database *db) {
    const char *slash = strrchr(db->file, '/');
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%.*sarchive", slash ? (int)(slash + 1 - db->file) : 0, db->file);
    return access(folder, F_OK) == 0;
}

json_t *answer_moments(inquiry *ask) {
    int64_t rules = database_run(ask->db, "SELECT rules FROM checkpoints ORDER BY id DESC");
    int64_t from = database_run(ask->db, "SELECT min(tick) FROM checkpoints WHERE rules = ?1", sql_int(rules));
    int64_t quick_from = from;
    json_t *moments = json_array();
    bool is_there = has_archive(ask->db);
    bool joined = true; // to the present, by the journal
    sqlite3_stmt *rows = database_query(ask->db,
                                        "SELECT tick, at, bytes, rules, last_tick, follows FROM moments"
                                        " WHERE ?1 ORDER BY id DESC",
                                        sql_int(is_there));
    while (database_next(ask->db, rows)) {
        int64_t tick = row_int(rows, 0), last_tick = row_has(rows, 4) ? row_int(rows, 4) : ask->tick;
        if (json_array_size(moments) == 0) joined = !row_has(rows, 4);
        if (joined && tick < from) {
            if (quick_from == from && from - tick <= QUICK_REPLAY_TICKS) quick_from = tick;
            from = tick;
        }
        joined &= row_int(rows, 5) != 0;
        json_array_insert_new(moments, 0,
                              json_pack("{sI ss sI sI}", "tick", (json_int_t)tick, "at", row_text(rows, 1), "bytes",
                                        (json_int_t)row_int(rows, 2), "replays_to",
                                        (json_int_t)(row_int(rows, 3) == rules ? last_tick : tick)));
    }
    int64_t bytes =
        database_run(ask->db,
                     "SELECT sum(bytes) FROM (SELECT bytes FROM moments"
                     " UNION ALL SELECT bytes FROM journal_files UNION ALL SELECT bytes FROM clips) WHERE ?1",
                     sql_int(is_there));
    return json_pack("{so so so sI}", "span", span_json(ask, from), "quick_span", span_json(ask, quick_from), "moments",
                     moments, "bytes", (json_int_t)bytes);
}
