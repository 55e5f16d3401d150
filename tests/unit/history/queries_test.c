// The routes on random lineages, against the same questions put in plain SQL.
#include "common/history/history.h"
#include "common/history/moment.h"
#include "common/random.h"
#include "server/sim/sim.h"
#include "server/store/folder.h"
#include "server/store/schema.h"
#include "server/store/species_rows.h"

#include <criterion/criterion.h>
#include <jansson.h>
#include <stdarg.h>
#include <unistd.h>

enum { STEP = 600, BEGAN = 1772357400 };

static char folder[] = P_tmpdir "/shoal-history-XXXXXX";
static database db;
static history *source;
static failure why;
static uint32_t newest;

static void open_history(void) {
    cr_assert(mkdtemp(folder));
    cr_assert(schema_open(&db, folder_database(folder).text, &why), "%s", why.message);
    database_script(
        &db, "PRAGMA synchronous = OFF; INSERT INTO world (id, seed, fish, first_tick, created_at, tick, saved_at)"
             " VALUES (1, '1', 200, 0, '', 0, '')");
    species_rows_write_vocabulary(&db);
    source = history_open(db.file, &why);
}

static void close_history(void) {
    history_close(source);
    database_close(&db);
    unlink(folder_database(folder).text);
    rmdir(folder);
}

TestSuite(queries, .init = open_history, .fini = close_history);

// Species N is born at tick N * STEP, and N minutes after BEGAN.
static void add_species(uint32_t parent_a, uint32_t parent_b, const char *name) {
    sim_species species = {.id = ++newest, .parent_a = parent_a, .parent_b = parent_b, .population = 1 + newest % 50};
    species.born_tick = (uint64_t)newest * STEP;
    snprintf(species.name, sizeof species.name, "%s", name);
    utc_text now = utc_text_of(BEGAN + newest * 60);
    species_row_insert(&db, &species, now.text);
    database_run(&db, "UPDATE world SET tick = ?1", sql_int(species.born_tick));
}

static void end_species(uint32_t id) {
    utc_text now = utc_text_of(BEGAN + newest * 60);
    species_row_update(&db, &(sim_species){.id = id, .extinct_tick = (uint64_t)newest * STEP}, now.text);
}

static uint32_t random_living(random_stream *dice) {
    return database_run(&db, "SELECT id FROM species WHERE extinct_tick IS NULL ORDER BY id * ?1 % 1009",
                        sql_int(1 + random_below(dice, 1008)));
}

static void grow(random_stream *dice, int count) {
    database_begin(&db, DATABASE_WRITE);
    for (int i = 0; i < count; i++) {
        uint32_t first = newest < 5 ? 0 : random_living(dice), second = first ? random_living(dice) : 0;
        char name[32];
        snprintf(name, sizeof name, "Fish %u", newest + 1);
        add_species(first, second != first && random_chance(dice, 0.4f) ? second : 0, name);
        if (newest > 12) end_species(random_living(dice));
    }
    cr_assert(database_end(&db, &why), "%s", why.message);
}

// The text of the answer to a target such as /api/tree?root=3, or NULL. It lasts until the next question.
static const char *ask_text(char *target) {
    static char *text;
    history_parameter parameters[8];
    history_question question = {.path = strsep(&target, "?"), .parameters = parameters};
    while (target) {
        parameters[question.parameter_count].name = strsep(&target, "=");
        parameters[question.parameter_count++].value = strsep(&target, "&");
    }
    free(text);
    size_t size;
    FILE *out = open_memstream(&text, &size);
    bool answered = history_answer(source, &question, out, &why) != NULL;
    fclose(out);
    cr_assert(answered || size == 0);
    return answered ? text : NULL;
}

__attribute__((format(printf, 1, 2))) static json_t *ask(const char *format, ...) {
    static json_t *answer;
    char target[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(target, sizeof target, format, arguments);
    va_end(arguments);
    const char *text = ask_text(target);
    json_decref(answer);
    return answer = text ? json_loads(text, 0, NULL) : NULL;
}

static int64_t whole(const json_t *object, const char *key) { return json_integer_value(json_object_get(object, key)); }

#define ANCESTORS(name, start)                                                                 \
    name "(id) AS (SELECT " start " UNION SELECT value FROM " name " JOIN species USING (id)," \
         " json_each(json_array(parent_a, parent_b)) WHERE value NOT NULL)"

Test(queries, agree_with_sql_as_the_history_grows) {
    random_stream dice = random_keyed(1, 0, 0, 0);
    for (int round = 0; round < 60; round++) {
        grow(&dice, 5);
        int a = 1 + (int)random_below(&dice, newest), b = 1 + (int)random_below(&dice, newest);
        cr_assert_eq(
            whole(json_object_get(ask("/api/ancestor?a=%d&b=fISH %d", a, b), "ancestor"), "id"),
            database_run(
                &db, "WITH " ANCESTORS("a", "?1") ", " ANCESTORS("b", "?2") " SELECT max(id) FROM a JOIN b USING (id)",
                sql_int(a), sql_int(b)));
        cr_assert_eq(whole(ask("/api/species/%d", a), "descendant_count"),
                     database_run(&db,
                                  "WITH d(id) AS (SELECT ?1 UNION SELECT s.id FROM d, species s"
                                  " WHERE parent_a = d.id OR parent_b = d.id) SELECT count(*) - 1 FROM d",
                                  sql_int(a)));
        int64_t alive_then =
            database_run(&db, "SELECT count(*) FROM species WHERE id <= ?1 AND ifnull(extinct_tick, 1e9) > ?2",
                         sql_int(a), sql_int(a * STEP));
        cr_assert_eq(whole(ask("/api/species?at=%d", a * STEP), "total"), alive_then);
        cr_assert_eq(whole(ask("/api/species?at=%s", utc_text_of(BEGAN + a * 60 + 30).text), "total"), alive_then);
        cr_assert_eq(whole(ask("/api/digest?since=%s", utc_text_of(BEGAN + a * 60).text), "extinct_count"),
                     database_run(&db, "SELECT count(*) FROM species WHERE extinct_tick >= ?1", sql_int(a * STEP)));
    }
}

Test(queries, a_pruned_tree_keeps_the_living_and_their_ancestry) {
    grow((random_stream[]){random_keyed(2, 0, 0, 0)}, 400);
    json_t *answer = ask("/api/tree?limit=30&focus=100"), *species;
    cr_assert_eq(whole(answer, "total"), 400);
    cr_assert_eq(json_array_size(json_object_get(answer, "species")), 30);
    bool shown[401] = {0};
    size_t index, living = 0;
    json_array_foreach(json_object_get(answer, "species"), index, species) {
        int64_t above = whole(species, "parent_a"), skipped = 0;
        for (; above && !shown[above]; skipped++)
            above = database_run(&db, "SELECT parent_a FROM species WHERE id = ?1", sql_int(above));
        cr_assert_eq(whole(species, "anchor"), above);
        cr_assert_eq(whole(species, "skipped"), skipped);
        shown[whole(species, "id")] = true;
        living += json_is_null(json_object_get(species, "extinct_tick"));
    }
    cr_assert_eq(living, 12);
    cr_assert(shown[100]);
}

Test(queries, newick_is_as_documented) {
    add_species(0, 0, "A");
    add_species(0, 0, "B");
    add_species(1, 2, "C");
    add_species(3, 0, "D");
    database_script(&db, "UPDATE species SET born_tick = 600 * max(0, id - 2); UPDATE world SET tick = 2400;"
                         "UPDATE species SET extinct_tick = 1500 WHERE id = 3");
    static const char *const cases[][2] = {
        {"newick", "((s1:1800,(s3:300,s4:1200)s3:600)s1:600,s2:2400)root;\n"},
        {"newick&living=1", "((s1:1800,s4:1800)s1:600,s2:2400)root;\n"},
        {"newick&root=3", "(s3:300,s4:1200)s3:600;\n"},
        {"newick&from=900&to=1300", "((s1:400,(s3:100,s4:100)s3:300)s1:0,s2:400)root;\n"},
        {"newick&from=-9&to=-1", "root;\n"},
        {"enewick", "((s1:1800,((s3:300,s4:1200)s3:600)s3#H3:0)s1:600,(s2:1800,s3#H3:0)s2:600)root;\n"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char target[80];
        snprintf(target, sizeof target, "/api/export?format=%s", cases[i][0]);
        cr_expect_str_eq(ask_text(target), cases[i][1], "%s", cases[i][0]);
    }
}

// The branches of a Newick text that span a tick, counted from its root.
static int64_t lineages_at(const char *text, int64_t tick) {
    int64_t above[1024] = {0}, end = 0, count = 0;
    size_t depth = 0;
    // From the end, a node's length comes before its children.
    for (const char *at = text + strlen(text) - 1; at >= text; at--) {
        if (*at == ':') {
            end = above[depth] + strtoll(at + 1, NULL, 10);
            count += above[depth] <= tick && tick < end;
        }
        if (*at == ')') above[++depth] = end;
        if (*at == '(') depth--;
    }
    return count;
}

// The first five are founders that arrive one after another.
Test(queries, newick_has_as_many_lineages_as_there_were_species) {
    grow((random_stream[]){random_keyed(4, 0, 0, 0)}, 150);
    static const struct {
        const char *query;
        int first, last;
    } cases[] = {{"newick", 1, 150},
                 {"enewick", 1, 150},
                 {"newick&from=24000&to=54000", 40, 90},
                 {"enewick&from=42000", 70, 150}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char target[80];
        snprintf(target, sizeof target, "/api/export?format=%s", cases[i].query);
        const char *text = ask_text(target);
        for (int64_t tick = (int64_t)cases[i].first * STEP; tick < (int64_t)cases[i].last * STEP; tick += STEP / 2)
            cr_assert_eq(
                lineages_at(text, tick - (int64_t)cases[i].first * STEP),
                database_run(&db,
                             "SELECT count(*) FROM species WHERE born_tick <= ?1 AND ifnull(extinct_tick, 1e9) > ?1",
                             sql_int(tick)),
                "%s at %lld", cases[i].query, (long long)tick);
    }
}

Test(queries, living_lines_keep_second_parents) {
    grow((random_stream[]){random_keyed(5, 0, 0, 0)}, 200);
    int64_t ancestry = database_run(
        &db, "WITH " ANCESTORS("a", "id FROM species WHERE extinct_tick IS NULL") " SELECT count(*) FROM a");
    cr_assert_eq(whole(ask("/api/tree?living=1"), "total"), ancestry);
    cr_assert_lt(whole(ask("/api/tree?living=1&parents=first"), "total"), ancestry);
}

static const char *ids_of(const json_t *answer) {
    static char text[128];
    size_t index;
    json_t *species;
    text[0] = '\0';
    json_array_foreach(json_object_get(answer, "species"), index, species)
        snprintf(text + strlen(text), sizeof text - strlen(text), "%s%d", index ? "," : "", (int)whole(species, "id"));
    return text;
}

Test(queries, a_search_puts_the_best_match_first_and_ignores_accents) {
    const char *const names[] = {"Grande Éponge", "Éponge", "Epongette", "Eponge", "Épongeon", "Shark", "Épongia"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) add_species(0, 0, names[i]);
    end_species(5);
    cr_expect_str_eq(ids_of(ask("/api/species?search=éponge&order=match")), "2,4,3,5,1");
    cr_expect_str_eq(ids_of(ask("/api/species?search=EPONGE&order=match&limit=2")), "4,2");
    cr_expect_str_eq(ids_of(ask("/api/species?search=eponge")), "1,2,3,4,5");
    cr_expect_str_eq(ids_of(ask("/api/species?search=#6&order=match")), "6");
    cr_expect_eq(whole(ask("/api/species?search=eponge&order=match&limit=2"), "total"), 5);
}

Test(queries, a_species_is_found_as_it_is_printed_or_typed) {
    add_species(0, 0, "Épée de mer");
    end_species(1);
    add_species(0, 0, "s1");
    add_species(0, 0, "Café");
    add_species(0, 0, "Cafè");
    grow((random_stream[]){random_keyed(6, 0, 0, 0)}, 100);
    static const struct {
        const char *typed;
        int id;
    } cases[] = {{"epee-de-mer", 1}, {"#1", 1}, {"s1", 2}, {"s3", 3}, {"Café #3", 3}, {"CAFÈ", 4}, {"fish16", 16}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        cr_expect_eq(whole(ask("/api/species/%s", cases[i].typed), "id"), cases[i].id, "%s", cases[i].typed);
    cr_expect_null(ask("/api/species/cafe"));
    cr_expect(strstr(why.message, "could be species 3 or 4"), "%s", why.message);
}

Test(queries, a_census_includes_those_asked_for) {
    grow((random_stream[]){random_keyed(7, 0, 0, 0)}, 80);
    database_run(&db, "INSERT INTO census SELECT 600, id, id FROM species WHERE id > 1");
    cr_expect_eq(json_array_size(json_object_get(ask("/api/census"), "species")), 64);
    const json_t *series = json_object_get(ask("/api/census?include=1,2,80"), "species");
    cr_assert_eq(json_array_size(series), 66);
    for (int id = 1; id <= 2; id++) {
        const json_t *species = json_array_get(series, 66 - id);
        cr_expect_eq(whole(species, "id"), id);
        cr_expect_eq(json_integer_value(json_array_get(json_object_get(species, "population"), 0)), id == 1 ? 0 : 2);
    }
}

Test(queries, a_species_that_returns_is_alive_again) {
    grow((random_stream[]){random_keyed(9, 0, 0, 0)}, 40);
    int64_t alive = whole(ask("/api/species?status=alive"), "total");
    database_run(&db,
                 "UPDATE species SET extinct_tick = NULL WHERE id = (SELECT min(id) FROM species WHERE extinct_tick)");
    cr_assert_eq(whole(ask("/api/species?status=alive"), "total"), alive + 1);
}

Test(queries, a_cancelled_question_leaves_later_ones_sound) {
    grow((random_stream[]){random_keyed(8, 0, 0, 0)}, 50);
    atomic_bool cancelled = true;
    history_cancel_when(source, &cancelled);
    cr_assert_null(ask("/api/export?format=csv"));
    cancelled = false;
    cr_assert_eq(whole(ask("/api/tree"), "total"), 50);
}

Test(queries, every_event_and_source_of_the_simulation_can_be_asked_for) {
    for (uint32_t i = 0; sim_event_kind_at(i); i++)
        cr_expect(ask("/api/events?kind=%s", sim_event_kind_at(i)->name), "%s", why.message);
    for (int i = 0; i < SIM_SOURCE_COUNT; i++)
        cr_expect(ask("/api/events?source=%s", sim_source_names[i]), "%s", why.message);
}

Test(queries, a_chain_20000_deep_needs_no_stack) {
    database_begin(&db, DATABASE_WRITE);
    database_run(&db, "INSERT INTO species WITH n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 20000)"
                      " SELECT i, 'n' || i, nullif(i - 1, 0), NULL, 1, '', 0, '', nullif(i, 20000), '', '', 1, 1, 1,"
                      " '', '', '', '', 0, 0, 'n' || i, 'split', NULL, NULL FROM n");
    cr_assert(database_end(&db, &why), "%s", why.message);
    cr_assert(strstr(ask_text((char[]){"/api/export?format=newick"}), ",(s19999:0,s20000:0)s19999:0)s19998:0)"));
    cr_assert_str_eq(ask_text((char[]){"/api/export?format=newick&living=1"}), "(s20000:0)root;\n");
    cr_assert_eq(whole(ask("/api/ancestor?a=1&b=20000"), "steps_b"), 19999);
}

Test(queries, a_generated_name_gives_way_to_one_that_was_given) {
    add_species(0, 0, "krakenodon");
    add_species(1, 0, "Krakenodon");
    cr_assert_eq(whole(ask("/api/species/KRAKENODON"), "id"), 1);
    cr_assert_eq(whole(ask("/api/species/Krakenodon (2)"), "id"), 2);
}

Test(queries, a_census_is_sampled_evenly_from_end_to_end) {
    grow((random_stream[]){random_keyed(3, 0, 0, 0)}, 101);
    database_run(&db, "INSERT INTO census SELECT born_tick, column1, id * column1 FROM species, (VALUES (1), (2))");
    json_t *expected = json_loads("[[600, 30600, 60600], [3, 153, 303], [2, 102, 202]]", 0, NULL),
           *answer = ask("/api/census?limit=3");
    cr_assert(json_equal(json_object_get(answer, "ticks"), json_array_get(expected, 0)));
    cr_assert(json_equal(json_object_get(answer, "total"), json_array_get(expected, 1)));
    cr_assert(json_equal(json_object_get(json_array_get(json_object_get(answer, "species"), 0), "population"),
                         json_array_get(expected, 2)));
    json_decref(expected);
    cr_assert_eq(json_array_size(json_object_get(ask("/api/census?limit=1000"), "ticks")), 101);
}

Test(queries, bad_questions_are_refused_with_the_reason) {
    static const char *const cases[][2] = {
        {"/api/species?limit=0", "from 1 to 1000"},
        {"/api/species?limt=5", "did you mean 'limit'"},
        {"/api/species?status=dead", "alive or extinct"},
        {"/api/species?ids=1,x", "3,17,40"},
        {"/api/species/\xff\x1b", "'\uFFFD\uFFFD'"},
        {"/api/species/99999999999999999999", "no species has the id"},
        {"/api/tree?from=soon", "an age such as"},
        {"/api/tree?from=1h&to=2h", "later than"},
        {"/api/digest?since=20261226", "did you mean '2026-12-26'"},
        {"/api/events?kind=storm", "did you mean 'lightning-storm'"},
        {"/api/events?source=visitors", "did you mean 'visitor'"},
        {"/api/ancestor?a=1", "two species"},
        {"/api/events?after=1e99", "whole number"},
        {"/api/export?format=newik", "did you mean 'newick'"},
    };
    add_species(0, 0, "A");
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        cr_assert_null(ask("%s", cases[i][0]), "%s", cases[i][0]);
        cr_assert(strstr(why.message, cases[i][1]), "%s", why.message);
    }
}
