// What visitors made and what evolved in a report's span. Names come only from `species`, where one that a visitor
// typed arrives when it is approved.
#include "common/history/answers/lineages.h"
#include "common/history/answers/report_parts.h"
#include "common/history/answers/rows.h"
#include "common/history/tick_times.h"

enum { LINEAGES = 8, LINEAGE_SAMPLES = 60 };

#define BORN " FROM species WHERE born_tick BETWEEN ?1 AND ?2"
#define MADE BORN " AND origin = 'visitor'"
#define EVOLVED BORN " AND origin IN ('hybrid', 'split')"
#define ENDED " FROM species WHERE extinct_tick BETWEEN ?1 AND ?2"
#define GREATEST(count) " ORDER BY peak_population DESC, id LIMIT " #count
// A design that starts from a species is not its offspring.
#define OFFSPRING_OF(id) \
    " FROM species child WHERE (child.parent_a = " id " OR child.parent_b = " id ") AND child.origin <> 'visitor'"

typedef struct {
    inquiry *ask;
    sql_value from, to; // ticks
} survey;

static json_t *relative_json(inquiry *ask, const json_t *species, const char *key) {
    sqlite3_stmt *row = database_row(ask->db, "SELECT id, name, origin FROM species WHERE id = ?1",
                                     sql_int(json_integer_value(json_object_get(species, key))));
    return row ? row_json(row) : json_null();
}

// The rows begin with an id. Their other columns are added to each species.
static json_t *portraits_json(const survey *self, const char *query) {
    inquiry *ask = self->ask;
    json_t *list = json_array();
    for (sqlite3_stmt *rows = database_query(ask->db, query, self->from, self->to); database_next(ask->db, rows);) {
        int32_t node = lineage_find(ask->lineage, row_int(rows, 0));
        if (node == NO_NODE) continue;
        json_t *species = species_json(ask, node, true);
        json_object_update_new(species, row_json(rows));
        json_object_set_new(species, "first_parent", relative_json(ask, species, "parent_a"));
        json_object_set_new(species, "second_parent", relative_json(ask, species, "parent_b"));
        json_object_set_new(species, "extinction_species", relative_json(ask, species, "extinction_species_id"));
        json_array_append_new(list, species);
    }
    return list;
}

static json_t *group_json(const survey *self, const char *counts, const char *portraits) {
    json_t *group = row_json(database_row(self->ask->db, counts, self->from, self->to));
    json_object_set_new(group, "species", portraits_json(self, portraits));
    return group;
}

static json_t *creatures_json(const survey *self) {
    return group_json(self,
                      "SELECT count(*) AS count, count(*) - count(extinct_tick) AS alive_count,"
                      " count(*) FILTER (WHERE EXISTS (SELECT 1" OFFSPRING_OF(
                          "species.id") ")) AS parent_count,"
                                        " max(coalesce(extinct_tick, (SELECT tick FROM world)) - born_tick) AS "
                                        "longest_life_ticks" MADE,
                      "SELECT id, (SELECT count(*)" OFFSPRING_OF(
                          "made.id") ") AS offspring_count"
                                     " FROM (SELECT id, peak_population" MADE GREATEST(12) ") made" GREATEST(12));
}

static json_t *extinct_json(const survey *self) {
    database *db = self->ask->db;
    json_t *causes = json_array();
    json_int_t count = 0;
    sqlite3_stmt *rows =
        database_query(db, "SELECT extinction_cause AS kind, count(*) AS count" ENDED " GROUP BY 1 ORDER BY 2 DESC, 1",
                       self->from, self->to);
    for (; database_next(db, rows); count += row_int(rows, 1)) json_array_append_new(causes, row_json(rows));
    return json_pack("{sI so so}", "count", count, "causes", causes, "species",
                     portraits_json(self, "SELECT id" ENDED " AND origin <> 'visitor'" GREATEST(12)));
}

#define LIVING_NOW " FROM species WHERE extinct_tick IS NULL"
#define LIVING_THEN                                                                                                    \
    " FROM (SELECT species_id AS id, population FROM census WHERE tick = (SELECT max(tick) FROM census WHERE tick <= " \
    "?1) AND population > 0)"
#define TOTALS "SELECT count(*) AS count, coalesce(sum(population), 0) AS population"
#define LARGEST(living) "SELECT id, population AS population_then" living " ORDER BY 2 DESC, 1 LIMIT 4"

static json_t *living_json(inquiry *ask, int64_t tick) {
    survey then = {ask, sql_int(tick), sql_int(tick)};
    return tick < ask->tick ? group_json(&then, TOTALS LIVING_THEN, LARGEST(LIVING_THEN))
                            : group_json(&then, TOTALS LIVING_NOW, LARGEST(LIVING_NOW));
}

static json_t *timed_lineages_json(inquiry *ask, int64_t from_tick, int64_t to_tick) {
    lineages_question question = {from_tick, to_tick, LINEAGE_SAMPLES, LINEAGES, .portraits = true};
    json_t *lineages = lineages_json(ask, &question, NULL), *times = json_array(), *tick;
    size_t i;
    json_array_foreach(json_object_get(lineages, "ticks"), i, tick) {
        json_array_append_new(times, local_time_json(time_at_tick(ask->db, json_integer_value(tick))));
    }
    json_object_set_new(lineages, "times", times);
    return lineages;
}

// A census has no time of its own, and the sea goes on between the records that do.
static int64_t census_tick(inquiry *ask, history_moment when) {
    return when.form == MOMENT_TICK ? when.value : tick_at_time(ask->db, when.value);
}

void report_add_species(inquiry *ask, const report_span *covered, json_t *answer) {
    survey self = {ask, sql_int(covered->from_tick), sql_int(covered->to_tick)};
    json_object_set_new(answer, "creatures", creatures_json(&self));
    json_object_set_new(answer, "born",
                        group_json(&self, "SELECT count(*) AS count, count(parent_b) AS hybrid_count" EVOLVED,
                                   "SELECT id" EVOLVED GREATEST(8)));
    json_object_set_new(answer, "extinct", extinct_json(&self));
    int64_t last = covered->period_count > 0 ? census_tick(ask, covered->period.end) : -1;
    json_object_set_new(answer, "living", living_json(ask, last));
    json_object_set_new(answer, "lineages", timed_lineages_json(ask, census_tick(ask, covered->period.start), last));
}
