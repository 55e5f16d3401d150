// The recorded highlights.
#include "common/history/answers/answers.h"
#include "common/history/answers/rows.h"
#include "common/history/names.h"
#include "common/name.h"

#include <string.h>

const char *const history_clip_kinds[] = {"birth", "extinction", "attack", "event", NULL};

#define SELECT_CLIPS                                                                                                   \
    "SELECT clips.id, tick, at, kind, species_id, name AS species, event, (last_tick - first_tick) / 60.0 AS seconds," \
    " x, y, merit, bytes FROM clips LEFT JOIN species ON species.id = species_id"
#define MATCHING_CLIPS                                                                                                 \
    SELECT_CLIPS " WHERE clips.id > ?1 AND clips.id < ?2 AND tick >= ?3 AND at >= ?4 AND (?5 IS NULL OR kind = ?5)"    \
                 " AND (?6 IS NULL OR species_id = ?6) AND (?7 IS NULL OR instr(',' || replace(?7, ' ', ',') || ',', " \
                 "',' || species_id || ',')) ORDER BY "

enum { OLDEST_FIRST, NEWEST_FIRST, BEST_FIRST };

static sqlite3_stmt *query_clips(inquiry *ask, int order) {
    static const char *const queries[] = {MATCHING_CLIPS "clips.id", MATCHING_CLIPS "clips.id DESC",
                                          MATCHING_CLIPS "merit DESC, clips.id DESC"};
    history_moment since = {MOMENT_TICK, 0};
    inquiry_moment(ask, "since", &since);
    utc_text at = utc_text_of(since.form == MOMENT_TICK ? 0 : since.value);
    int64_t after = inquiry_whole(ask, "after", 0, 0, LARGEST_NUMBER);
    if (after && order == BEST_FIRST) inquiry_refuse(ask, "order=best has one page, so it takes no after");
    const char *kind =
        inquiry_text(ask, "kind") ? history_clip_kinds[inquiry_choice(ask, "kind", history_clip_kinds)] : NULL;
    const char *named = inquiry_text(ask, "species");
    int64_t species = named && !ask->refused ? species_resolve_among_all(ask->db, named, &ask->why) : 0;
    ask->refused |= named && !species;
    const char *ids = inquiry_text(ask, "ids");
    if (ids && ids[strspn(ids, "0123456789, ")]) inquiry_refuse(ask, "ids must be ids such as 3,17,40, not '%s'", ids);
    return database_query(ask->db, queries[order], sql_int(order == OLDEST_FIRST ? after : 0),
                          sql_int(order == NEWEST_FIRST && after ? after : LARGEST_NUMBER),
                          sql_int(since.form == MOMENT_TICK ? since.value : 0), sql_text(at.text), sql_text(kind),
                          sql_id(species), sql_text(ids));
}

json_t *answer_clips(inquiry *ask) {
    int order = inquiry_choice(ask, "order", (const char *const[]){"oldest", "newest", "best", NULL});
    size_t limit = inquiry_whole(ask, "limit", DEFAULT_PAGE, 1, LARGEST_PAGE);
    sqlite3_stmt *rows = query_clips(ask, order);
    json_t *page = json_array();
    int64_t last = 0;
    bool more = false;
    while (!ask->refused && !more && database_next(ask->db, rows)) {
        more = json_array_size(page) == limit;
        if (more) continue;
        last = row_int(rows, 0);
        json_array_append_new(page, row_json(rows));
    }
    return json_pack("{so so}", "clips", page, "next", next_json(more && order != BEST_FIRST, last));
}

json_t *answer_clip(inquiry *ask) {
    int64_t id = 0;
    name_read_id(ask->subject, &id);
    sqlite3_stmt *row = database_row(ask->db, SELECT_CLIPS " WHERE clips.id = ?1", sql_int(id));
    if (!row && !ask->refused)
        ask->refused = !fail(&ask->why, FAILURE_NOT_FOUND, "there is no clip %.40s, or no longer", ask->subject);
    return json_pack("{so}", "clip", row_json(row));
}
