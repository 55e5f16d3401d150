// The routes on random lineages, against the same questions put in plain SQL.
#include "common/history/history.h"
#include "common/history/moment.h"
#include "common/random.h"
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
    database_script(&db, "PRAGMA synchronous = OFF; INSERT INTO world VALUES (1, '1', 200, 0, '', 0, '', 0, 0, 0)");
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
    history_question question = {strsep(&target, "?"), parameters, 0};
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
    end_species(3);
    cr_assert_str_eq(ask_text((char[]){"/api/export?format=newick"}),
                     "((s1:1800,(s3:600,s4:600)s3:1200)s1:0,s2:1800)root;\n");
    cr_assert_str_eq(ask_text((char[]){"/api/export?format=newick&living=1"}),
                     "((s1:1800,s4:1800)s1:0,s2:1800)root;\n");
    cr_assert_str_eq(ask_text((char[]){"/api/export?format=enewick"}),
                     "((s1:1800,(s3:600,s4:600)s3#H3:1200)s1:0,(s2:1200,s3#H3:600)s2:600)root;\n");
    cr_assert_str_eq(ask_text((char[]){"/api/export?format=newick&to=0"}), "root;\n");
}

Test(queries, a_chain_20000_deep_needs_no_stack) {
    database_begin(&db, DATABASE_WRITE);
    database_run(&db, "INSERT INTO species WITH n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 20000)"
                      " SELECT i, 'n' || i, nullif(i - 1, 0), NULL, 1, '', 0, '', nullif(i, 20000), '', '', 1, 1, 1,"
                      " '', '', '', '', 0, 0, 'n' || i FROM n");
    cr_assert(database_end(&db, &why), "%s", why.message);
    cr_assert_eq(strspn(ask_text((char[]){"/api/export?format=newick"}), "("), 2);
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
