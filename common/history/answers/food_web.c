// Who ate what, shortly before a moment.
#include "common/history/answers/answers.h"
#include "common/history/answers/rows.h"
#include "common/memory.h"

#include <stdlib.h>

enum { MINUTE = 3600, MINUTES_SHOWN = 10 };

typedef struct {
    int64_t from, to;
    int64_t last_start; // of the last minute or hour of `meals`
} meal_span;

typedef struct {
    int64_t eater, eaten, count; // `eaten` is a species' id, or below 0 for a food
} web_link;

typedef struct {
    int32_t node;
    int64_t tier, population, meals, eaten;
} web_member;

static meal_span span_before(inquiry *ask, int64_t tick) {
    sqlite3_stmt *row = database_row(
        ask->db, "SELECT tick, minutes FROM meals WHERE tick < ?1 ORDER BY tick DESC LIMIT 1", sql_int(tick));
    if (!row) return (meal_span){tick, tick, -1};
    int64_t start = row_int(row, 0), minutes = row_int(row, 1), end = start + minutes * MINUTE;
    int64_t from = database_run(ask->db, "SELECT min(tick) FROM meals WHERE tick >= ?1",
                                sql_int(minutes > 1 ? start : end - (int64_t)MINUTES_SHOWN * MINUTE));
    return (meal_span){from, end < ask->tick ? end : ask->tick, start};
}

static buffer read_links(inquiry *ask, meal_span span) {
    buffer links = {0};
    sqlite3_stmt *rows = database_query(ask->db,
                                        "SELECT species_id, eaten, sum(count) FROM meals WHERE tick BETWEEN ?1 AND ?2"
                                        " GROUP BY 1, 2 ORDER BY 3 DESC, 1, 2",
                                        sql_int(span.from), sql_int(span.last_start));
    while (database_next(ask->db, rows)) {
        web_link found = {row_int(rows, 0), row_int(rows, 1), row_int(rows, 2)};
        if (lineage_find(ask->lineage, found.eater) != NO_NODE &&
            (found.eaten < 0 || lineage_find(ask->lineage, found.eaten) != NO_NODE))
            buffer_append(&links, &found, sizeof found);
    }
    return links;
}

// Adds it if it is new. The pointer holds until the next call.
static web_member *member_of(inquiry *ask, buffer *members, int64_t id) {
    int32_t node = lineage_find(ask->lineage, id);
    size_t count = members->size / sizeof(web_member), i = 0;
    while (i < count && ((web_member *)members->bytes)[i].node != node) i++;
    if (i == count) buffer_append(members, &(web_member){.node = node}, sizeof(web_member));
    return (web_member *)members->bytes + i;
}

static int from_the_bottom(const void *left, const void *right) {
    const web_member *a = left, *b = right;
    if (a->tier != b->tier) return a->tier < b->tier ? -1 : 1;
    return a->population == b->population ? a->node - b->node : a->population > b->population ? -1 : 1;
}

static json_t *members_json(inquiry *ask, buffer *found, int64_t tick, bool portraits) {
    web_member *members = (web_member *)found->bytes;
    size_t count = found->size / sizeof *members;
    for (size_t i = 0; i < count; i++) {
        const lineage_node *node = &ask->lineage->nodes[members[i].node];
        sqlite3_stmt *row =
            database_row(ask->db, "SELECT trophic_tier, population FROM species WHERE id = ?1", sql_int(node->id));
        members[i].tier = row_int(row, 0);
        members[i].population = tick == ask->tick ? row_int(row, 1) : population_at(ask, node, tick);
    }
    if (count > 0) qsort(members, count, sizeof *members, from_the_bottom);
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++) {
        json_t *species = species_json(ask, members[i].node, portraits);
        json_object_update_new(species,
                               json_pack("{sI sI sI}", "population_then", (json_int_t)members[i].population, "meals",
                                         (json_int_t)members[i].meals, "eaten", (json_int_t)members[i].eaten));
        json_array_append_new(list, species);
    }
    return list;
}

static json_t *foods_json(inquiry *ask, const web_link *links, size_t count) {
    json_t *foods = json_array();
    sqlite3_stmt *rows =
        database_query(ask->db, "SELECT -1 - position, name FROM vocabulary WHERE list = 'food_preference'");
    while (database_next(ask->db, rows)) {
        json_int_t meals = 0;
        for (size_t i = 0; i < count; i++) meals += links[i].eaten == row_int(rows, 0) ? links[i].count : 0;
        if (meals)
            json_array_append_new(foods, json_pack("{so sI}", "food", text_json(row_text(rows, 1)), "count", meals));
    }
    return foods;
}

json_t *answer_food_web(inquiry *ask) {
    int64_t tick = inquiry_end(ask, "at", ask->tick);
    bool portraits = inquiry_switch(ask, "portraits");
    if (ask->refused) return NULL;
    meal_span span = span_before(ask, tick);
    buffer found = read_links(ask, span), members = {0};
    const web_link *links = (web_link *)found.bytes;
    size_t count = found.size / sizeof *links;
    for (size_t i = 0; i < count; i++) {
        member_of(ask, &members, links[i].eater)->meals += links[i].count;
        if (links[i].eaten > 0) member_of(ask, &members, links[i].eaten)->eaten += links[i].count;
    }
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(list,
                              json_pack("{sI so so sI so}", "species_id", (json_int_t)links[i].eater, "food",
                                        food_json(ask, links[i].eaten), "prey_id",
                                        links[i].eaten > 0 ? json_integer(links[i].eaten) : json_null(), "count",
                                        (json_int_t)links[i].count, "share",
                                        share_json(links[i].count, member_of(ask, &members, links[i].eater)->meals)));
    json_t *answer = json_pack("{sI sI so so so}", "from_tick", (json_int_t)span.from, "to_tick", (json_int_t)span.to,
                               "foods", foods_json(ask, links, count), "species",
                               members_json(ask, &members, span.to, portraits), "links", list);
    buffer_free(&found);
    buffer_free(&members);
    return answer;
}
