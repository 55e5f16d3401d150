#include "tests/unit/store/tank.h"

#include <unistd.h>

TestSuite(backup, .fini = tanks_remove);

Test(backup, a_live_backup_restores_to_the_same_world) {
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

    uint64_t shelved = tank_files_hash(&shelf);
    cr_assert(store_restore(elsewhere.folder.text, backup.text, &live.why), "%s", live.why.message);
    cr_assert_eq(tank_files_hash(&shelf), shelved);
    cr_assert_not(store_restore(elsewhere.folder.text, backup.text, &live.why));
    assert_mentions(live.why.message, "already holds a world");
    assert_verifies(&elsewhere);
    tank_resume(&elsewhere, STORE_RECOVERY_EXACT);
    cr_assert_str_eq(store_kept_setting(elsewhere.store, "clock.speed"), "2");
    tank_run(&live, 60);
    tank_run(&elsewhere, 60);
    cr_assert_eq(tank_close(&elsewhere), tank_close(&live));
}

Test(backup, a_damaged_backup_restores_nothing) {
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
    cr_assert_eq(tank_files_hash(&elsewhere), 0);
}

static void zero_sector(const char *file, uint64_t sector) {
    static const char zeros[512];
    FILE *stream = fopen(file, "r+b");
    cr_assert(stream);
    fseek(stream, (long)(sector * sizeof zeros), SEEK_SET);
    fwrite(zeros, 1, sizeof zeros, stream);
    cr_assert_eq(fclose(stream), 0);
}

Test(backup, whichever_sector_is_lost_a_backup_that_succeeds_restores) {
    uint64_t hash;
    tank aged = tank_aged(&hash);
    uint64_t sectors = file_size(folder_database(aged.folder.text).text) / 512;
    random_stream dice = random_keyed(3, 0, 0, 0);
    int made = 0, refused = 0;
    for (int trial = 0; trial < 40; trial++) {
        tank damaged = tank_copy_of(aged.folder.text), elsewhere = tank_empty();
        uint32_t sector = random_below(&dice, sectors);
        zero_sector(folder_database(damaged.folder.text).text, sector);
        file_path backup = path_with(damaged.folder.text, "/backup");
        if (store_backup(damaged.folder.text, backup.text, &aged.why)) {
            made++;
            cr_assert(store_restore(elsewhere.folder.text, backup.text, &aged.why), "%u: %s", sector, aged.why.message);
        } else {
            refused++;
            cr_assert_neq(access(backup.text, F_OK), 0);
        }
    }
    cr_assert(made > 0 && refused > 0, "%d made, %d refused", made, refused);
}

Test(backup, none_is_made_without_a_sound_checkpoint_and_its_whole_journal) {
    uint64_t hash;
    tank aged = tank_aged(&hash);
    file_path backup = path_with(aged.folder.text, "/backup");
    file_flip_byte(folder_checkpoint(aged.folder.text, 3).text, 100);
    tank_sql(&aged, "DELETE FROM journal WHERE number = (SELECT inputs FROM world)");
    cr_assert_not(store_backup(aged.folder.text, backup.text, &aged.why));
    assert_mentions(aged.why.message, "the journal lacks input");
    file_flip_byte(folder_checkpoint(aged.folder.text, 2).text, 100);
    cr_assert_not(store_backup(aged.folder.text, backup.text, &aged.why));
    assert_mentions(aged.why.message, "checkpoint-00000003.zst is damaged");
}
