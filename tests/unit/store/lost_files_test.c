// Files that are deleted, replaced or overwritten while the store has them open.
#include "common/memory.h"
#include "tests/unit/store/tank.h"

#include <fcntl.h>
#include <unistd.h>

TestSuite(lost_files, .fini = tanks_remove);

// It has checkpoints 1 and 2, and commits after them that are only in the log.
static tank running(void) {
    tank self = tank_empty();
    tank_open(&self);
    tank_run(&self, 10);
    tank_checkpoint(&self);
    tank_run(&self, 10);
    tank_save(&self);
    return self;
}

static file_path file_in(const tank *self, const char *name) { return path_with(self->folder.text, name); }

static void assert_commit_refused(tank *self, const char *reason) {
    tank_run(self, 1);
    cr_assert_not(store_wait(self->store, store_commit(self->store, self->world), &self->why));
    assert_mentions(self->why.message, reason);
    cr_assert_not(store_accepts(self->store, NULL));
}

static void assert_close_fails(tank *self, const char *reason) {
    cr_assert_not(store_close(self->store, self->world, &self->why));
    assert_mentions(self->why.message, reason);
    sim_destroy(self->world);
}

static void assert_stop_loses_nothing(tank *self) {
    uint64_t hash = tank_close(self);
    assert_verifies(self);
    tank_resume(self, STORE_RECOVERY_EXACT);
    cr_assert_eq(tank_close(self), hash);
}

Test(lost_files, whichever_are_deleted_are_written_again) {
    static const char *const names[] = {"/shoal.db",
                                        "/shoal.db-wal",
                                        "/shoal.db-shm",
                                        "/shoal.lock",
                                        "/checkpoint-00000001.zst",
                                        "/checkpoint-00000002.zst"};
    for (uint32_t chosen = 1; chosen < 1u << COUNT_OF(names); chosen++) {
        tank self = running();
        for (size_t i = 0; i < COUNT_OF(names); i++)
            cr_assert_eq(access(file_in(&self, names[i]).text, F_OK), 0, "%s", names[i]);
        // The writer may notice the first, and replace the others before their turn.
        for (size_t i = 0; i < COUNT_OF(names); i++)
            if (chosen >> i & 1) unlink(file_in(&self, names[i]).text);
        tank_run(&self, 1);
        // A commit that is called durable must be there for a restart, even before any new checkpoint.
        if (store_wait(self.store, store_commit(self.store, self.world), NULL)) {
            tank crashed = tank_copy_of(self.folder.text);
            tank_resume(&crashed, STORE_RECOVERY_EXACT);
            cr_assert_eq(tank_close(&crashed), sim_hash(self.world), "files %#x", chosen);
        }
        tank second = {.folder = self.folder};
        cr_assert_not(tank_try_open(&second, tank_world_def(1)), "the folder is locked again");
        assert_stop_loses_nothing(&self);
    }
}

Test(lost_files, a_deleted_folder_is_noticed_with_nothing_to_commit) {
    tank self = running();
    int64_t events = tank_sql(&self, "SELECT count(*) FROM events");
    folder_remove(self.folder.text);
    while (store_health_of(self.store).files_lost < 3) usleep(10000);
    tank_await_saving(&self);
    cr_assert_eq(tank_sql(&self, "SELECT count(*) FROM events"), events);
    cr_assert(store_rename(self.store, self.world, "1", "Phoenix", SIM_SOURCE_OPERATOR, NULL, &self.why));
    assert_crash_loses_nothing(&self);
    cr_assert(store_find_species(self.store, "Phoenix", &(sim_species){0}, &self.why), "%s", self.why.message);
    tank_close(&self);
}

Test(lost_files, a_folder_deleted_just_before_the_stop_is_saved) {
    tank self = running();
    tank_checkpoint(&self);
    folder_remove(self.folder.text);
    assert_stop_loses_nothing(&self);
}

Test(lost_files, an_overwritten_checkpoint_is_written_again) {
    tank self = running();
    tank_checkpoint(&self);
    cr_assert_eq(truncate(tank_newest_checkpoint(&self).text, 1000), 0);
    assert_stop_loses_nothing(&self);
}

Test(lost_files, a_database_moved_into_its_place_is_set_aside) {
    uint64_t hash;
    tank self = running(), other = tank_aged(&hash);
    uint64_t bytes = file_size(folder_database(other.folder.text).text);
    cr_assert_eq(rename(folder_database(other.folder.text).text, folder_database(self.folder.text).text), 0);
    assert_stop_loses_nothing(&self);
    cr_assert_eq(file_size(file_in(&self, "/shoal.db.found-1").text), bytes);
    cr_assert_eq(rename(file_in(&self, "/shoal.db.found-1").text, folder_database(other.folder.text).text), 0);
    cr_assert_eq(assert_verifies(&other).hash, hash);
}

Test(lost_files, a_moved_folder_stops_saving_until_it_is_back) {
    tank self = running();
    file_path away = file_in(&self, ".old");
    cr_assert_eq(rename(self.folder.text, away.text), 0);
    assert_commit_refused(&self, "was moved");
    cr_assert_neq(access(self.folder.text, F_OK), 0);
    cr_assert_eq(rename(away.text, self.folder.text), 0);
    tank_await_saving(&self);
    assert_crash_loses_nothing(&self);
    tank_close(&self);
}

Test(lost_files, another_world_in_the_folders_place_is_left_alone) {
    uint64_t hash;
    tank self = running(), other = tank_aged(&hash);
    uint64_t files = tank_files_hash(&other);
    // Swapped in one step, so that the writer never finds the place empty.
    cr_assert_eq(renameat2(AT_FDCWD, self.folder.text, AT_FDCWD, other.folder.text, RENAME_EXCHANGE), 0);
    folder_remove(other.folder.text);
    assert_commit_refused(&self, "was replaced");
    assert_close_fails(&self, "was replaced");
    cr_assert_eq(tank_files_hash(&self), files);
}

Test(lost_files, a_database_overwritten_by_an_earlier_copy_is_noticed) {
    for (int is_backup = 0; is_backup < 2; is_backup++) {
        tank self = running();
        file_path file = folder_database(self.folder.text), copy = file_in(&self, "/copy");
        if (is_backup) {
            cr_assert(store_backup(self.folder.text, copy.text, &self.why));
        } else {
            file_copy(file.text, copy.text);
            tank_checkpoint(&self);
        }
        file_copy(copy.text, file.text);
        assert_commit_refused(&self, "overwritten");
        assert_close_fails(&self, "overwritten");
    }
}

Test(lost_files, an_emptied_log_is_noticed_and_spoils_nothing) {
    tank self = running();
    cr_assert_eq(truncate(file_in(&self, "/shoal.db-wal").text, 0), 0);
    assert_commit_refused(&self, "overwritten");
    assert_close_fails(&self, "overwritten");
    cr_assert_eq(assert_verifies(&self).last_tick, 10);
}
