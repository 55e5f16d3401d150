// What happened in a span of time, in a screenful.
#include "common/history/answers/answers.h"
#include "common/history/answers/feed.h"
#include "common/history/answers/rows.h"
#include "common/history/names.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { NOTABLE = 8, MOST_ARRIVALS = 16, DEFAULT_SECONDS = 24 * 3600 };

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
static json_t *tally(inquiry *ask, const char *query, int64_t from, int64_t to) {
    json_t *counts = json_object();
    for (sqlite3_stmt *rows = database_query(ask->db, query, sql_int(from), sql_int(to)); database_next(ask->db, rows);)
        add_to(counts, row_text(rows, 0), 1);
    return counts;
}

// It takes the map of sources to maps of kinds.
static json_t *event_counts_json(json_t *by_source) {
    json_t *list = json_array(), *counts, *count;
    const char *source, *kind;
    json_object_foreach(by_source, source, counts) {
        json_object_foreach(counts, kind, count) {
            json_array_append_new(list, json_pack("{ss ss sO}", "kind", kind, "source", source, "count", count));
        }
    }
    json_decref(by_source);
    return list;
}

#define LIVING_NOW "SELECT id, population FROM species WHERE extinct_tick IS NULL ORDER BY 2 DESC, 1"
#define LIVING_THEN                                                                                         \
    "SELECT species_id, population FROM census"                                                             \
    " WHERE tick = ifnull((SELECT max(tick) FROM census WHERE tick <= ?1), (SELECT min(tick) FROM census))" \
    " ORDER BY 2 DESC, 1"

// As at the span's end.
static void add_largest(inquiry *ask, json_t *answer, int64_t to) {
    bool is_past = to < ask->tick;
    json_t *list = json_array();
    int64_t population = 0;
    sqlite3_stmt *rows = database_query(ask->db, is_past ? LIVING_THEN : LIVING_NOW, sql_int(to));
    while (database_next(ask->db, rows)) {
        int32_t node = lineage_find(ask->lineage, row_int(rows, 0));
        population += row_int(rows, 1);
        if (node == NO_NODE || json_array_size(list) == NOTABLE) continue;
        json_t *species = species_json(ask, node, false);
        if (is_past) json_object_set_new(species, "population_then", json_integer(row_int(rows, 1)));
        json_array_append_new(list, species);
    }
    if (!is_past) population = database_run(ask->db, "SELECT population FROM world");
    json_object_set_new(answer, "population", json_integer(population));
    json_object_set_new(answer, "largest", list);
}

static void count_species(inquiry *ask, int32_t *counts, int64_t id, int64_t amount) {
    int32_t node = lineage_find(ask->lineage, id);
    if (node != NO_NODE) counts[node] += (int32_t)amount;
}

// The species with the highest counts, which it uses up and frees.
static json_t *most_counted_json(inquiry *ask, int32_t *counts, size_t limit) {
    json_t *list = json_array();
    while (json_array_size(list) < limit) {
        int32_t best = 0;
        for (int32_t i = 1; i < ask->lineage->count; i++)
            if (counts[i] > counts[best]) best = i;
        if (counts[best] == 0) break;
        int32_t id = ask->lineage->nodes[best].id;
        json_array_append_new(list, json_pack("{si so si}", "id", id, "name", text_json(species_name(ask->db, id)),
                                              "count", counts[best]));
        counts[best] = 0;
    }
    free(counts);
    return list;
}

#define EXTINCTIONS "SELECT extinction_cause, extinction_species_id FROM species WHERE "

static void add_extinctions(inquiry *ask, json_t *answer, int64_t from, int64_t to, int64_t count) {
    json_t *causes = json_object();
    int32_t *ended = lineage_column(ask->lineage, 0);
    // For much of the table, reading all of it in order is faster than following the index.
    const char *query = count > ask->lineage->count / 3 ? EXTINCTIONS "+extinct_tick BETWEEN ?1 AND ?2"
                                                        : EXTINCTIONS "extinct_tick BETWEEN ?1 AND ?2";
    sqlite3_stmt *rows = database_query(ask->db, query, sql_int(from), sql_int(to));
    while (database_next(ask->db, rows)) {
        add_to(causes, row_text(rows, 0), 1);
        if (strcmp(row_text(rows, 0), "predation") == 0) count_species(ask, ended, row_int(rows, 1), 1);
    }
    json_object_set_new(answer, "causes", causes);
    json_object_set_new(answer, "hunters", most_counted_json(ask, ended, NOTABLE));
}

static void add_events(inquiry *ask, json_t *answer, id_range ids) {
    json_t *by_source = json_object(), *counts;
    int32_t *arrivals = lineage_column(ask->lineage, 0);
    sqlite3_stmt *rows =
        database_query(ask->db, "SELECT source, kind, count, species_id FROM events WHERE id >= ?1 AND id < ?2",
                       sql_int(ids.first), sql_int(ids.end));
    while (database_next(ask->db, rows)) {
        const char *source = row_text(rows, 0), *kind = row_text(rows, 1);
        if (!(counts = json_object_get(by_source, source)) &&
            json_object_set_new(by_source, source, counts = json_object()) != 0)
            continue;
        add_to(counts, kind, row_int(rows, 2));
        if (strcmp(kind, "immigration") == 0) count_species(ask, arrivals, row_int(rows, 3), row_int(rows, 2));
    }
    json_object_set_new(answer, "events", event_counts_json(by_source));
    json_object_set_new(answer, "arrivals", most_counted_json(ask, arrivals, MOST_ARRIVALS));
}

// With no start, it is the day before its end.
static inquiry_period read_period(inquiry *ask) {
    enum { TICKS_A_SECOND = 60 };
    inquiry_period period = inquiry_read_period(ask);
    if (period.has_start) return period;
    period.start = period.has_end ? period.end : (history_moment){MOMENT_AGE, time(NULL)};
    period.start.value -= period.start.form == MOMENT_TICK ? DEFAULT_SECONDS * TICKS_A_SECOND : DEFAULT_SECONDS;
    if (period.start.value < 0) period.start.value = 0;
    period.has_start = true;
    return period;
}

json_t *answer_digest(inquiry *ask) {
    const lineage *all = ask->lineage;
    inquiry_period period = read_period(ask);
    if (ask->refused) return NULL;
    int64_t from = inquiry_tick_from(ask, period.start),
            to = period.has_end ? inquiry_tick_until(ask, period.end) : ask->tick;
    if (to > ask->tick) to = ask->tick;
    ranking born = {0}, extinct = {0};
    json_int_t alive = 0;
    for (int32_t i = 0; i < all->count; i++) {
        const lineage_node *node = &all->nodes[i];
        if (node->born > to) continue;
        if (node->born >= from && node->parents[0] != NO_NODE) ranking_offer(&born, all, i);
        if (node->extinct > to)
            alive++;
        else if (node->extinct >= from)
            ranking_offer(&extinct, all, i);
    }
    json_t *answer = json_pack("{sI sI sI sI sI}", "from_tick", (json_int_t)from, "to_tick", (json_int_t)to, "alive",
                               alive, "born_count", born.offered, "extinct_count", extinct.offered);
    json_object_set_new(answer, "born", ranking_json(ask, &born));
    json_object_set_new(answer, "extinct", ranking_json(ask, &extinct));
    add_largest(ask, answer, to);
    json_object_set_new(
        answer, "rarities",
        tally(ask, "SELECT rarity FROM species WHERE born_tick BETWEEN ?1 AND ?2 AND +parent_a IS NOT NULL", from, to));
    add_extinctions(ask, answer, from, to, extinct.offered);
    add_events(ask, answer, feed_range(ask, "events", period));
    return answer;
}
