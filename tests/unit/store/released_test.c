// Copies of the folders and backups that releases saved open with their whole history, under whatever rules this has.
#include "common/memory.h"
#include "server/store/schema.h"
#include "tests/unit/store/tank.h"

#include <glob.h>

TestSuite(released, .fini = tanks_remove);

static tank copy_of_fixture(const char *path) {
    if (path[strlen(path) - 1] == '/') return tank_copy_of(path);
    tank restored = tank_empty();
    cr_assert(store_restore(restored.folder.text, path, &restored.why), "%s", restored.why.message);
    return restored;
}

// A fixture is a backup, or a folder with a shoal.db, in a release's folder.
static void for_each_fixture(void (*check)(const char *path)) {
    glob_t found;
    cr_assert_eq(glob(FIXTURES "/*/*.shoal", 0, NULL, &found), 0);
    cr_assert_eq(glob(FIXTURES "/*/*/" STORE_DATABASE_NAME, GLOB_APPEND, NULL, &found), 0);
    cr_assert_geq(found.gl_pathc, 4);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        char *name = strstr(found.gl_pathv[i], STORE_DATABASE_NAME);
        if (name) *name = '\0';
        check(found.gl_pathv[i]);
    }
    globfree(&found);
}

// The database of `now`, with that of `before` attached under that name.
static database open_both(const tank *now, const tank *before) {
    database db;
    cr_assert(database_open(&db, folder_database(now->folder.text).text, DATABASE_WRITE, NULL));
    database_run(&db, "ATTACH ?1 AS before", sql_text(folder_database(before->folder.text).text));
    return db;
}

static void assert_rows_kept(database *db, const char *columns, const char *table, const char *path) {
    buffer query = {0};
    buffer_printf(&query, "SELECT count(*) FROM (SELECT %s FROM before.%s EXCEPT SELECT %s FROM main.%s)", columns,
                  table, columns, table);
    cr_assert_eq(database_run(db, (char *)query.bytes), 0, "%s: %s", path, query.bytes);
    cr_assert_not(db->failed, "%s: %s", query.bytes, db->why.message);
    buffer_free(&query);
}

static void migrate(const tank *self) {
    database db;
    cr_assert(schema_open(&db, folder_database(self->folder.text).text, NULL));
    cr_assert(schema_prepare_for_writing(&db, NULL));
    cr_assert_eq(schema_format(&db), DATABASE_VERSION);
    database_close(&db);
}

static void check_migration(const char *path) {
    tank before = copy_of_fixture(path), migrated = copy_of_fixture(path), fresh = tank_empty();
    migrate(&migrated);
    migrate(&fresh);
    database db = open_both(&migrated, &before);
    sqlite3_stmt *tables = database_query(&db, "SELECT t.name, group_concat(c.name) FROM before.sqlite_schema t,"
                                               " pragma_table_info(t.name, 'before') c GROUP BY t.name");
    int count = 0;
    for (; database_next(&db, tables); count++) assert_rows_kept(&db, row_text(tables, 1), row_text(tables, 0), path);
    cr_assert_geq(count, 13);
    database_close(&db);

    db = open_both(&migrated, &fresh);
    assert_rows_kept(&db, "name, sql", "sqlite_schema", path);
    database_close(&db);
}

Test(released, migration_keeps_every_row_column_and_view) { for_each_fixture(check_migration); }

static void assert_history_kept(const tank *now, const tank *before, const char *path) {
    static const char *const whole[] = {"census", "settings", "genes", "traits", "food_preferences", "vocabulary"};
    database db = open_both(now, before);
    for (size_t i = 0; i < COUNT_OF(whole); i++) assert_rows_kept(&db, "*", whole[i], path);
    assert_rows_kept(&db, "id, tick, at, kind, source, detail, x, y, species_id, count", "events", path);
    assert_rows_kept(&db, "id, name, parent_a, parent_b, born_tick, born_at", "species", path);
    assert_rows_kept(&db, "id, extinct_tick, extinct_at, extinction_cause",
                     "species WHERE extinct_tick <= (SELECT max(tick) FROM before.checkpoints)", path);
    database_close(&db);
}

static bool has_same_rules(const tank *self) {
    return tank_sql(self, "SELECT max(rules) FROM checkpoints") == SIM_RULES_VERSION;
}

// Whether opening it must replay the journal.
static bool is_behind(const tank *self) {
    return tank_sql(self,
                    "SELECT count(*) = 0 FROM checkpoints c, world w WHERE c.tick = w.tick AND c.inputs = w.inputs");
}

static void check_opening(tank copy, const char *path) {
    tank before = tank_copy_of(copy.folder.text);
    int64_t tick = tank_sql(&before, "SELECT tick FROM world");
    int64_t checkpoint_tick = tank_sql(&before, "SELECT max(tick) FROM checkpoints");
    bool same_rules = has_same_rules(&before), behind = is_behind(&before);
    store_recovery expected = same_rules || !behind ? STORE_RECOVERY_EXACT : STORE_RECOVERY_LOSSY;

    uint64_t files = tank_files_hash(&copy);
    store_verdict verdict = assert_verifies(&copy);
    cr_assert_eq(tank_files_hash(&copy), files, "%s", path);
    cr_assert_eq(verdict.recovery, expected, "%s", path);
    if (!same_rules && (behind || verdict.checkpoints == 2)) assert_mentions(verdict.not_compared, "other rules");

    tank_resume(&copy, expected);
    cr_assert_eq((int64_t)sim_summarise(copy.world).tick, tick, "%s", path);
    cr_assert_eq((int64_t)(expected == STORE_RECOVERY_EXACT ? copy.opening.replayed_ticks : copy.opening.lost_ticks),
                 tick - checkpoint_tick, "%s", path);
    if (expected == STORE_RECOVERY_EXACT) cr_assert_eq(sim_hash(copy.world), verdict.hash, "%s", path);
    tank_close(&copy);
    assert_verifies(&copy);
    assert_history_kept(&copy, &before, path);
    cr_assert_eq(tank_sql(&copy, "SELECT count(*) FROM events WHERE kind = 'recovery'"),
                 expected == STORE_RECOVERY_LOSSY);

    tank_resume(&copy, STORE_RECOVERY_EXACT);
    tank_run(&copy, 30);
    assert_crash_loses_nothing(&copy);
    tank_close(&copy);
}

static void check_as_saved(const char *path) { check_opening(copy_of_fixture(path), path); }

Test(released, each_verifies_and_opens_exactly_unless_the_rules_have_changed) { for_each_fixture(check_as_saved); }

static void check_under_other_rules(const char *path) {
    tank copy = copy_of_fixture(path);
    tank_sql(&copy, "UPDATE checkpoints SET rules = 0");
    check_opening(copy, path);
}

Test(released, under_other_rules_each_keeps_its_whole_history) { for_each_fixture(check_under_other_rules); }

// Of the rocks and reefs that are there for good.
static size_t list_solids(const sim_world *world, sim_object *solids, size_t capacity) {
    sim_summary sea = sim_summarise(world);
    size_t objects = sim_objects_in(world, (rect){0, 0, sea.width, sea.height}, solids, capacity), count = 0;
    cr_assert_leq(objects, capacity);
    for (size_t i = 0; i < objects; i++)
        if (solids[i].kind == SIM_OBJECT_ROCK || solids[i].kind == SIM_OBJECT_REEF) solids[count++] = solids[i];
    return count;
}

static void check_living_on(const char *path) {
    tank copy = copy_of_fixture(path);
    store_recovery expected = has_same_rules(&copy) || !is_behind(&copy) ? STORE_RECOVERY_EXACT : STORE_RECOVERY_LOSSY;
    tank_resume(&copy, expected);
    sim_object before[256], after[256];
    size_t solids = list_solids(copy.world, before, COUNT_OF(before));
    // The first release's seas have no land, and more rocks.
    bool is_first = strstr(path, "/faf4287/") != NULL;
    cr_assert_gt(solids, is_first ? 10 : 0, "%s: %zu solids", path, solids);
    cr_assert_eq(sim_land_of(copy.world).count == 0, is_first, "%s", path);

    // The safety net could hide a sea that starves.
    cr_assert(store_apply(copy.store, copy.world, &(sim_input){.kind = SIM_INPUT_SET, .name = "balance.enabled"}, NULL,
                          NULL));
    uint64_t births = sim_totals_of(copy.world)->births;
    for (int tick = 0; tick < 5 * 60 * SIM_TICKS_PER_SECOND; tick++) {
        sim_step(copy.world);
        store_record_tick(copy.store, copy.world);
    }
    sim_summary sea = sim_summarise(copy.world);
    cr_assert(sea.population > sea.fish / 2 && sim_totals_of(copy.world)->births > births + sea.fish / 4,
              "%s: %u of %u", path, sea.population, sea.fish);
    cr_assert_eq(list_solids(copy.world, after, COUNT_OF(after)), solids, "%s", path);
    for (size_t i = 0; i < solids; i++)
        cr_assert(after[i].id == before[i].id && vec2_distance(after[i].shape.a, before[i].shape.a) == 0, "%s", path);
    tank_close(&copy);
}

Test(released, each_keeps_its_own_scenery_and_lives_on) { for_each_fixture(check_living_on); }

Test(released, a_folder_that_is_refused_is_not_migrated) {
    tank killed = copy_of_fixture(FIXTURES "/faf4287/killed/");
    for (int64_t id = 1; id <= 2; id++) file_flip_byte(folder_checkpoint(killed.folder.text, id).text, 100);
    assert_refused_untouched(&killed, "no checkpoint can be read");
}
