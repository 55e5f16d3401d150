// Births, extinctions, arrivals and events in one feed. Texts are made when asked for, so they follow a renaming.
#include "common/fate.h"
#include "common/history/answers/answers.h"
#include "common/history/answers/feed.h"
#include "common/history/answers/rows.h"

#include <string.h>

const char *const history_news_kinds[] = {"birth", "extinction", "arrival", "event", NULL};

#define NAME_OF(id) "(SELECT name FROM species other WHERE other.id = " id ")"
#define NEWS_QUERY                                                                                                     \
    "SELECT news.id AS id, tick, at, kind, species_id, name AS species, origin, rarity,"                               \
    " iif(kind = 'event', detail, NULL) AS event, source, iif(kind = 'extinction', detail, NULL) AS cause,"            \
    " ifnull(" NAME_OF("news.other_id") ", food) AS culprit, " NAME_OF(                                                \
        "species.parent_a") " AS parent_a_name, " NAME_OF("species.parent_b") " AS parent_b_name FROM news LEFT JOIN " \
                                                                              "species ON species.id = species_id"     \
                                                                              " WHERE news.id >= ?1 AND news.id < ?2 " \
                                                                              "AND (?3 IS NULL OR kind = ?3) ORDER "   \
                                                                              "BY news.id"

enum { KIND = 3, SPECIES = 5, ORIGIN, EVENT = 8, CAUSE = 10, CULPRIT, PARENT_A, PARENT_B };

static void tell_birth(sqlite3_stmt *row, buffer *text) {
    buffer_printf(text, "A new species, %s, ", row_text(row, SPECIES));
    if (strcmp(row_text(row, ORIGIN), "visitor") == 0)
        buffer_printf(text, "was made by a visitor.");
    else if (row_has(row, PARENT_B))
        buffer_printf(text, "arose from %s and %s.", row_text(row, PARENT_A), row_text(row, PARENT_B));
    else
        buffer_printf(text, "split from %s.", row_text(row, PARENT_A));
}

static void tell_event(const char *name, buffer *text) {
    buffer_printf(text, "The ");
    for (; *name; name++) buffer_printf(text, "%c", *name == '-' ? ' ' : *name);
    buffer_printf(text, " has begun.");
}

static json_t *news_json(inquiry *ask, sqlite3_stmt *row) {
    (void)ask;
    const char *kind = row_text(row, KIND);
    buffer text = {0};
    if (strcmp(kind, "birth") == 0)
        tell_birth(row, &text);
    else if (strcmp(kind, "event") == 0)
        tell_event(row_text(row, EVENT), &text);
    else if (strcmp(kind, "arrival") == 0)
        buffer_printf(&text, "%s came in from the open ocean.", row_text(row, SPECIES));
    else
        buffer_printf(&text, "%s died out: %s.", row_text(row, SPECIES),
                      fate_describe(row_text(row, CAUSE), row_text(row, CULPRIT)).text);
    json_t *item = row_json(row);
    for (int column = CULPRIT; column <= PARENT_B; column++) json_object_del(item, sqlite3_column_name(row, column));
    json_object_set_new(item, "text", text_json((char *)text.bytes));
    buffer_free(&text);
    return item;
}

json_t *answer_news(inquiry *ask) {
    // Only here, since it takes seconds on a long history.
    if (database_run(ask->db, "PRAGMA user_version") < 4)
        database_script(ask->db, "CREATE TEMP TABLE IF NOT EXISTS news AS " DATABASE_NEWS_BEFORE_FORMAT_4);
    feed_page page = feed_read_page(ask, "news");
    const char *kind =
        inquiry_text(ask, "kind") ? history_news_kinds[inquiry_choice(ask, "kind", history_news_kinds)] : NULL;
    if (ask->refused) return NULL;
    json_t *last = json_integer(database_run(ask->db, "SELECT max(id) FROM news"));
    sqlite3_stmt *rows = database_query(ask->db, page.newest_first ? NEWS_QUERY " DESC" : NEWS_QUERY,
                                        sql_int(page.ids.first), sql_int(page.ids.end), sql_text(kind));
    json_t *answer = feed_page_json(ask, page, rows, "news", news_json);
    json_object_set_new(answer, "last", last);
    return answer;
}
