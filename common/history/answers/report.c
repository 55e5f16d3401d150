// The figures of `shoal report`.
#include "common/history/answers/answers.h"
#include "common/history/answers/feed.h"
#include "common/history/answers/report_parts.h"
#include "common/history/answers/rows.h"

#include <stdlib.h>

#define COUNTS_BY_KIND(condition)                                                            \
    "SELECT kind, sum(count) AS count FROM events WHERE id >= ?1 AND id < ?2 AND " condition \
    " GROUP BY kind ORDER BY 2 DESC, 1"

static json_t *counts_json(inquiry *ask, const char *query, id_range ids) {
    json_t *list = json_array();
    sqlite3_stmt *rows = database_query(ask->db, query, sql_int(ids.first), sql_int(ids.end));
    while (database_next(ask->db, rows)) json_array_append_new(list, row_json(rows));
    return list;
}

json_t *answer_report(inquiry *ask) {
    report_span covered;
    if (!report_span_read(ask, &covered)) return NULL;
    json_t *answer =
        json_pack("{so so so so sI sI ss}", "from", local_time_json(covered.from), "to",
                  local_time_json(covered.end - 1), "zone", local_zone_json(covered.from), "as_of",
                  local_time_json(database_run(ask->db, "SELECT unixepoch(saved_at) FROM world")), "from_tick",
                  (json_int_t)covered.from_tick, "to_tick", (json_int_t)covered.to_tick, "step", covered.step);
    report_add_visits(ask, &covered, answer);
    report_add_uptime(ask, &covered, answer);
    id_range ids = feed_range(ask, "events", covered.period);
    json_object_set_new(answer, "commands", counts_json(ask, COUNTS_BY_KIND("source = 'visitor'"), ids));
    // Of all rows, only those of the sea's events begin so, unless a species was given such a name.
    json_object_set_new(answer, "events",
                        counts_json(ask, COUNTS_BY_KIND("detail LIKE 'strength %' AND kind <> 'name'"), ids));
    report_add_species(ask, &covered, answer);
    free(covered.edges);
    return answer;
}
