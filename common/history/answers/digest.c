// What has happened since a moment, in a screenful.
#include "common/history/answers/answers.h"
#include "common/history/answers/rows.h"

#include <time.h>

enum { NOTABLE = 8, DEFAULT_SECONDS = 24 * 3600 };

// The species with the highest peaks, highest first, and how many were offered.
typedef struct {
    int32_t nodes[NOTABLE + 1];
    json_int_t offered;
} ranking;

static void ranking_offer(ranking *self, const lineage *all, int32_t node) {
    json_int_t place = self->offered < NOTABLE ? self->offered : NOTABLE;
    self->offered++;
    for (; place > 0 && all->nodes[self->nodes[place - 1]].peak < all->nodes[node].peak; place--)
        self->nodes[place] = self->nodes[place - 1];
    self->nodes[place] = node;
}

static json_t *ranking_json(inquiry *ask, const ranking *self) {
    json_t *list = json_array();
    for (json_int_t i = 0; i < self->offered && i < NOTABLE; i++)
        json_array_append_new(list, species_json(ask, self->nodes[i], false));
    return list;
}

static void add_to(json_t *counts, const char *key, int64_t amount) {
    json_t *count = json_object_get(counts, key);
    if (count)
        json_integer_set(count, json_integer_value(count) + amount);
    else
        json_object_set_new(counts, key, json_integer(amount));
}

// Counts here rather than by GROUP BY, which would sort a year's rows first.
static json_t *tally(inquiry *ask, const char *query, int64_t from) {
    json_t *counts = json_object();
    for (sqlite3_stmt *rows = database_query(ask->db, query, sql_int(from)); database_next(ask->db, rows);)
        add_to(counts, row_text(rows, 0), 1);
    return counts;
}

static json_t *event_counts(inquiry *ask, history_moment since) {
    json_t *by_source = json_object(), *list = json_array(), *counts, *count;
    sqlite3_stmt *rows = database_query(ask->db, "SELECT source, kind, count FROM events WHERE id >= ?1",
                                        sql_int(first_event_since(ask, since)));
    while (database_next(ask->db, rows)) {
        if (!(counts = json_object_get(by_source, row_text(rows, 0))) &&
            json_object_set_new(by_source, row_text(rows, 0), counts = json_object()) != 0)
            continue;
        add_to(counts, row_text(rows, 1), row_int(rows, 2));
    }
    const char *source, *kind;
    json_object_foreach(by_source, source, counts) {
        json_object_foreach(counts, kind, count) {
            json_array_append_new(list, json_pack("{ss ss sO}", "kind", kind, "source", source, "count", count));
        }
    }
    json_decref(by_source);
    return list;
}

static json_t *largest_json(inquiry *ask) {
    json_t *list = json_array();
    sqlite3_stmt *rows = database_query(
        ask->db,
        "SELECT " SPECIES_COLUMNS " FROM species WHERE extinct_tick IS NULL ORDER BY population DESC, id LIMIT ?1",
        sql_int(NOTABLE));
    while (database_next(ask->db, rows)) json_array_append_new(list, row_json(rows));
    return list;
}

json_t *answer_digest(inquiry *ask) {
    const lineage *all = ask->lineage;
    history_moment since = {MOMENT_AGE, time(NULL) - DEFAULT_SECONDS};
    inquiry_moment(ask, "since", &since);
    if (ask->refused) return NULL;
    int64_t from = inquiry_tick_from(ask, since);
    ranking born = {0}, extinct = {0};
    json_int_t alive = 0;
    for (int32_t i = 0; i < all->count; i++) {
        const lineage_node *node = &all->nodes[i];
        if (node->born >= from && node->parents[0] != NO_NODE) ranking_offer(&born, all, i);
        if (node->extinct == STILL_ALIVE)
            alive++;
        else if (node->extinct >= from)
            ranking_offer(&extinct, all, i);
    }
    json_t *answer = json_pack("{sI sI sI sI sI}", "from_tick", (json_int_t)from, "alive", alive, "population",
                               (json_int_t)database_run(ask->db, "SELECT population FROM world"), "born_count",
                               born.offered, "extinct_count", extinct.offered);
    json_object_set_new(answer, "born", ranking_json(ask, &born));
    json_object_set_new(answer, "extinct", ranking_json(ask, &extinct));
    json_object_set_new(answer, "largest", largest_json(ask));
    json_object_set_new(answer, "rarities",
                        tally(ask, "SELECT rarity FROM species WHERE born_tick >= ?1 AND +parent_a IS NOT NULL", from));
    json_object_set_new(answer, "causes",
                        tally(ask, "SELECT extinction_cause FROM species WHERE extinct_tick >= ?1", from));
    json_object_set_new(answer, "events", event_counts(ask, since));
    return answer;
}
