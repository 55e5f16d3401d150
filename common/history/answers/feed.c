#include "common/history/answers/feed.h"

#include "common/history/answers/answers.h"
#include "common/history/answers/rows.h"

static int64_t first_id_from(inquiry *ask, const char *table, history_moment when) {
    const char *column = when.form == MOMENT_TICK ? "tick" : "at";
    char query[96];
    snprintf(query, sizeof query, "SELECT id FROM %s WHERE %s >= ?1 ORDER BY %s, id LIMIT 1", table, column, column);
    utc_text at = utc_text_of(when.value);
    int64_t id = database_run(ask->db, query, when.form == MOMENT_TICK ? sql_int(when.value) : sql_text(at.text));
    return id ? id : LARGEST_NUMBER;
}

id_range feed_range(inquiry *ask, const char *table, inquiry_period period) {
    period.end.value++;
    return (id_range){period.has_start ? first_id_from(ask, table, period.start) : 0,
                      period.has_end ? first_id_from(ask, table, period.end) : LARGEST_NUMBER};
}

feed_page feed_read_page(inquiry *ask, const char *table) {
    feed_page page = {.ids = feed_range(ask, table, inquiry_read_period(ask))};
    page.newest_first = inquiry_choice(ask, "order", (const char *const[]){"oldest", "newest", NULL}) == 1;
    int64_t after = inquiry_whole(ask, "after", page.newest_first ? LARGEST_NUMBER : 0, 0, LARGEST_NUMBER);
    page.limit = inquiry_whole(ask, "limit", DEFAULT_PAGE, 1, LARGEST_PAGE);
    if (page.newest_first && after < page.ids.end) page.ids.end = after;
    if (!page.newest_first && after >= page.ids.first) page.ids.first = after + 1;
    return page;
}

json_t *feed_page_json(inquiry *ask, feed_page page, sqlite3_stmt *rows, const char *key,
                       json_t *(*describe)(inquiry *ask, sqlite3_stmt *row)) {
    json_t *items = json_array();
    bool more = false;
    int64_t last = 0;
    while (database_next(ask->db, rows)) {
        more = json_array_size(items) == page.limit;
        if (more) break;
        last = row_int(rows, 0);
        json_array_append_new(items, describe(ask, rows));
    }
    return json_pack("{so so}", key, items, "next", next_json(more, last));
}
