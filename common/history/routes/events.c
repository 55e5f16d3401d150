#include "common/history/routes/routes.h"
#include "common/history/routes/rows.h"

int64_t first_event_since(inquiry *ask, history_moment when) {
    utc_text at = utc_text_of(when.value);
    int64_t id =
        when.is_tick
            ? database_run(ask->db, "SELECT id FROM events WHERE tick >= ?1 ORDER BY tick, id LIMIT 1",
                           sql_int(when.value))
            : database_run(ask->db, "SELECT id FROM events WHERE at >= ?1 ORDER BY at, id LIMIT 1", sql_text(at.text));
    return id ? id : LARGEST_NUMBER;
}

#define EVENTS_QUERY                                                                   \
    "SELECT id, tick, at, kind, source, detail, x, y, species_id, count,"              \
    " (SELECT name FROM species WHERE species.id = species_id) AS species FROM events" \
    " WHERE id >= ?1 AND id < ?2 AND (?3 IS NULL OR kind = ?3) AND (?4 IS NULL OR source = ?4) ORDER BY id"

json_t *route_events(inquiry *ask) {
    history_moment since;
    int64_t first = inquiry_moment(ask, "since", &since) ? first_event_since(ask, since) : 0, end = LARGEST_NUMBER;
    bool newest_first = inquiry_newest_first(ask), more = false;
    int64_t after = inquiry_whole(ask, "after", newest_first ? LARGEST_NUMBER : 0, 0, LARGEST_NUMBER);
    size_t limit = inquiry_whole(ask, "limit", DEFAULT_PAGE, 1, LARGEST_PAGE);
    if (ask->refused) return NULL;
    if (newest_first)
        end = after;
    else if (after >= first)
        first = after + 1;
    sqlite3_stmt *rows =
        database_query(ask->db, newest_first ? EVENTS_QUERY " DESC" : EVENTS_QUERY, sql_int(first), sql_int(end),
                       sql_text(inquiry_text(ask, "kind")), sql_text(inquiry_text(ask, "source")));
    json_t *page = json_array();
    while (database_next(ask->db, rows)) {
        more = json_array_size(page) == limit;
        if (more) break;
        after = row_int(rows, 0);
        json_array_append_new(page, row_json(rows));
    }
    return json_pack("{so so}", "events", page, "next", next_json(more, after));
}
