// Files that must be refused, and migrations.
#include "server/store/schema.h"
#include "tests/unit/store/tank.h"

#include <unistd.h>

TestSuite(folder, .fini = tanks_remove);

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

Test(folder, a_checkpoint_from_a_newer_release_is_not_called_damaged) {
    uint64_t hash;
    tank aged = tank_aged(&hash);
    tank_sql(&aged, "UPDATE checkpoints SET state_version = state_version + 1 WHERE id = 3");
    assert_refused_untouched(&aged, "upgrade Shoal");
}

Test(folder, a_backup_copied_beside_a_log_is_refused) {
    tank live = tank_empty();
    tank_open(&live);
    tank_run(&live, 20);
    tank crashed = tank_crash_copy(&live);
    file_path backup = path_with(live.folder.text, "/backup");
    cr_assert(store_backup(live.folder.text, backup.text, &live.why), "%s", live.why.message);
    tank_close(&live);
    file_copy(backup.text, folder_database(crashed.folder.text).text);
    assert_refused_untouched(&crashed, "shoald restore");
}
