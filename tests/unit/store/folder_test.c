// Files that must be refused, migrations and backups.
#include "server/store/schema.h"
#include "tests/unit/store/tank.h"

#include <unistd.h>

TestSuite(folder, .fini = tanks_remove);

static void assert_refused_untouched(tank *self, const char *reason) {
    uint64_t before = tank_fingerprint(self);
    cr_assert_not(tank_try_open(self, tank_world_def(1)));
    assert_mentions(self->why.message, reason);
    cr_assert_eq(tank_fingerprint(self), before);
}

Test(folder, a_second_server_is_locked_out) {
    tank first = tank_empty(), second = first;
    tank_open(&first);
    cr_assert_not(tank_try_open(&second, tank_world_def(1)));
    assert_mentions(second.why.message, "another shoald");
    tank_close(&first);
    tank_open(&second);
    tank_close(&second);
}

Test(folder, foreign_files_are_refused) {
    tank other_program = tank_empty(), text = tank_empty();
    tank_sql(&other_program, "CREATE TABLE recipes (name)");
    assert_refused_untouched(&other_program, "not a Shoal database");
    FILE *stream = fopen(folder_database(text.folder.text).text, "w");
    fputs("shopping list\n", stream);
    fclose(stream);
    assert_refused_untouched(&text, "not a Shoal database");
}

Test(folder, truncated_and_missing_databases_are_refused) {
    uint64_t hash;
    tank aged = tank_aged(&hash);
    file_path file = folder_database(aged.folder.text);
    const uint64_t sizes[] = {file_size(file.text) - 1, file_size(file.text) / 2, 4096, 50, 0};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        cr_assert_eq(truncate(file.text, (off_t)sizes[i]), 0);
        assert_refused_untouched(&aged, "truncated");
    }
    unlink(file.text);
    assert_refused_untouched(&aged, "missing");
}

Test(folder, a_truncated_database_is_refused_even_with_its_log) {
    tank live = tank_empty();
    tank_open(&live);
    tank_run(&live, 20);
    tank crashed = tank_crash_copy(&live);
    tank_close(&live);
    cr_assert_eq(truncate(folder_database(crashed.folder.text).text, 8192), 0);
    assert_refused_untouched(&crashed, "damaged");
}

Test(folder, a_newer_database_is_refused_even_if_only_its_log_says_so) {
    tank live = tank_empty();
    tank_open(&live);
    tank_sql(&live, "PRAGMA user_version = 99");
    tank crashed = tank_crash_copy(&live);
    tank_close(&live);
    assert_refused_untouched(&live, "newer Shoal");
    assert_refused_untouched(&crashed, "newer Shoal");
}

Test(folder, migrations_run_all_or_none) {
    const char *migrations[] = {"CREATE TABLE a (x)", "ALTER TABLE a ADD y DEFAULT 7", "not SQL"};
    tank self = tank_empty();
    database db;
    cr_assert(database_open(&db, folder_database(self.folder.text).text, DATABASE_WRITE, NULL));
    cr_assert(schema_migrate(&db, migrations, 1, NULL));
    cr_assert_not(schema_migrate(&db, migrations, 3, NULL));
    database_close(&db);
    cr_assert_eq(tank_sql(&self, "PRAGMA user_version"), 1);
    cr_assert_eq(tank_sql(&self, "SELECT count(*) FROM pragma_table_info('a')"), 1);

    cr_assert(database_open(&db, folder_database(self.folder.text).text, DATABASE_WRITE, NULL));
    migrations[2] = "INSERT INTO a (x) VALUES (1)";
    cr_assert(schema_migrate(&db, migrations, 3, NULL));
    database_close(&db);
    cr_assert_eq(tank_sql(&self, "PRAGMA user_version"), 3);
    cr_assert_eq(tank_sql(&self, "SELECT y FROM a"), 7);
}

Test(folder, a_live_backup_restores_to_the_same_world) {
    tank live = tank_empty(), elsewhere = tank_empty(), shelf = tank_empty();
    file_path backup = path_with(shelf.folder.text, "/tank.shoal");
    tank_open(&live);
    tank_run(&live, 60);
    tank_checkpoint(&live);
    tank_run(&live, 60);
    store_keep_setting(live.store, "clock.speed", "2");
    tank_save(&live);
    cr_assert(store_backup(live.folder.text, backup.text, &live.why), "%s", live.why.message);
    cr_assert_not(store_backup(live.folder.text, backup.text, &live.why));
    assert_mentions(live.why.message, "already exists");

    uint64_t shelved = tank_fingerprint(&shelf);
    cr_assert(store_restore(elsewhere.folder.text, backup.text, &live.why), "%s", live.why.message);
    cr_assert_eq(tank_fingerprint(&shelf), shelved);
    cr_assert_not(store_restore(elsewhere.folder.text, backup.text, &live.why));
    assert_mentions(live.why.message, "already holds a world");
    assert_verifies(&elsewhere);
    tank_open(&elsewhere);
    cr_assert_str_eq(store_kept_setting(elsewhere.store, "clock.speed"), "2");
    tank_run(&live, 60);
    tank_run(&elsewhere, 60);
    cr_assert_eq(tank_close(&elsewhere), tank_close(&live));
}

Test(folder, a_damaged_backup_restores_nothing) {
    uint64_t hash;
    tank aged = tank_aged(&hash), elsewhere = tank_empty();
    cr_assert_not(store_restore(elsewhere.folder.text, folder_database(aged.folder.text).text, &aged.why));
    assert_mentions(aged.why.message, "shoal backup");
    file_path backup = path_with(aged.folder.text, "/backup");
    cr_assert(store_backup(aged.folder.text, backup.text, &aged.why), "%s", aged.why.message);
    file_flip_byte(backup.text, file_size(backup.text) - 6000);
    cr_assert_not(store_restore(elsewhere.folder.text, backup.text, &aged.why));
    assert_mentions(aged.why.message, "damaged");
    cr_assert_eq(truncate(backup.text, (off_t)file_size(backup.text) / 2), 0);
    cr_assert_not(store_restore(elsewhere.folder.text, backup.text, &aged.why));
    assert_mentions(aged.why.message, "damaged");
    cr_assert_eq(tank_fingerprint(&elsewhere), 0);
}
