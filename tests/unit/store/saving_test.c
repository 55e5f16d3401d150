// Commands, a disk that fills, and other programs at the database.
#include "server/store/batch.h"
#include "server/store/retention.h"
#include "tests/unit/store/tank.h"

#include <signal.h>
#include <sys/resource.h>

TestSuite(saving, .fini = tanks_remove);

// Writes past the limit fail as they do on a full disk.
static void limit_file_size(rlim_t bytes) {
    struct rlimit limit;
    signal(SIGXFSZ, SIG_IGN);
    getrlimit(RLIMIT_FSIZE, &limit);
    limit.rlim_cur = bytes < limit.rlim_max ? bytes : limit.rlim_max;
    cr_assert_eq(setrlimit(RLIMIT_FSIZE, &limit), 0);
}

static void fill_the_disk(tank *self) {
    limit_file_size(0);
    tank_run(self, 10);
    cr_assert_not(store_wait(self->store, store_commit(self->store, self->world), &self->why));
    cr_assert_eq(self->why.code, FAILURE_STORAGE_FULL, "%s", self->why.message);
}

static void make_room(tank *self) {
    limit_file_size(RLIM_INFINITY);
    tank_await_saving(self);
}

Test(saving, on_a_full_disk_the_world_goes_on_and_saving_resumes) {
    tank self = tank_empty();
    tank_open(&self);
    fill_the_disk(&self);
    cr_assert_not(store_accepts(self.store, &self.why));
    cr_assert_eq(self.why.code, FAILURE_STORAGE_FULL);
    assert_mentions(store_health_of(self.store).why.message, "no room");
    tank_run(&self, 50);
    store_checkpoint(self.store, self.world);
    tank_run(&self, 50);
    make_room(&self);
    assert_crash_loses_nothing(&self);
    tank_close(&self);
}

Test(saving, a_long_outage_drops_the_journal_and_resumes_from_a_checkpoint) {
    tank self = tank_empty();
    tank_open(&self);
    fill_the_disk(&self);
    for (size_t i = 0; i < MOST_WAITING_BYTES / sizeof(journal_entry) + 1; i++)
        store_apply(self.store, self.world, &(sim_input){.kind = SIM_INPUT_RELEASE, .actor = 1}, NULL, NULL);
    store_record_event(self.store, self.world, "pause", SIM_SOURCE_OPERATOR, "during the outage");
    fill_the_disk(&self);
    make_room(&self);
    cr_assert_eq(tank_sql(&self, "SELECT count(*) FROM checkpoints"), 1);
    cr_assert_eq(tank_sql(&self, "SELECT count(*) FROM events WHERE detail = 'during the outage'"), 1);
    tank_run(&self, 30);
    assert_crash_loses_nothing(&self);
    tank_close(&self);
}

Test(saving, stopping_on_a_full_disk_says_so_and_keeps_the_last_save) {
    tank self = tank_empty();
    tank_open(&self);
    tank_run(&self, 30);
    tank_save(&self);
    uint64_t saved = sim_hash(self.world);
    fill_the_disk(&self);
    cr_assert_not(store_close(self.store, self.world, &self.why));
    sim_destroy(self.world);
    limit_file_size(RLIM_INFINITY);
    tank_resume(&self, STORE_RECOVERY_EXACT);
    cr_assert_eq(tank_close(&self), saved);
}

Test(saving, a_reader_stops_nothing_and_a_writer_only_delays) {
    tank self = tank_empty();
    tank_open(&self);
    database other;
    cr_assert(database_open(&other, folder_database(self.folder.text).text, DATABASE_WRITE, NULL));
    database_begin(&other, DATABASE_READ);
    cr_assert_eq(database_run(&other, "SELECT tick FROM world"), 0);
    for (int i = 0; i < 3; i++) {
        tank_run(&self, 20);
        tank_checkpoint(&self);
    }
    cr_assert_eq(database_run(&other, "SELECT tick FROM world"), 0);
    cr_assert_eq(tank_sql(&self, "SELECT tick FROM world"), 60);
    cr_assert(database_end(&other, NULL));

    database_begin(&other, DATABASE_WRITE);
    tank_run(&self, 1);
    cr_assert_not(store_wait(self.store, store_commit(self.store, self.world), &self.why));
    assert_mentions(self.why.message, "locked");
    database_close(&other);
    make_room(&self);
    tank_close(&self);
    assert_verifies(&self);
}

Test(saving, results_and_settings_survive_a_crash) {
    tank live = tank_empty();
    tank_open(&live);
    store_keep_setting(live.store, "a", "1");
    store_keep_setting(live.store, "b", "2");
    store_keep_setting(live.store, "a", NULL);
    store_keep_result(live.store, "old", "{}");
    store_keep_result(live.store, "new", "{\"ok\":true}");
    store_ticket ticket;
    cr_assert_str_eq(store_find_result(live.store, "new", &ticket), "{\"ok\":true}");
    cr_assert_eq(store_ticket_state(live.store, ticket, NULL), STORE_PENDING);
    tank crashed = tank_crash_copy(&live);
    cr_assert_eq(store_ticket_state(live.store, ticket, NULL), STORE_DURABLE);
    tank_close(&live);

    tank_sql(&crashed, "UPDATE command_results SET unix_time = unix_time - 601 WHERE key = 'old'");
    tank_resume(&crashed, STORE_RECOVERY_EXACT);
    cr_assert_null(store_kept_setting(crashed.store, "a"));
    cr_assert_str_eq(store_kept_setting(crashed.store, "b"), "2");
    cr_assert_null(store_find_result(crashed.store, "old", &ticket));
    cr_assert_str_eq(store_find_result(crashed.store, "new", &ticket), "{\"ok\":true}");
    cr_assert_eq(store_ticket_state(crashed.store, ticket, NULL), STORE_DURABLE);
    tank_close(&crashed);
}

static bool try_name(tank *self, const char *species, const char *name) {
    return store_rename(self->store, self->world, species, name, SIM_SOURCE_OPERATOR, NULL, &self->why);
}

Test(saving, a_name_is_unique_whatever_its_case) {
    tank self = tank_empty();
    tank_open(&self);
    cr_assert(try_name(&self, "1", "Émile's Straße"), "%s", self.why.message);
    cr_assert_not(try_name(&self, "2", "éMILE'S STRASSE"));
    assert_mentions(self.why.message, "species 1 is already called");
    tank_save(&self);
    sim_species found;
    cr_assert(store_find_species(self.store, "E\u0301mile's strasse", &found, &self.why), "%s", self.why.message);
    const sim_species *first = sim_species_in_slot(self.world, 0);
    cr_assert_str_eq(first->name, found.name);
    for (int gene = 0; gene < SIM_DRAWN_GENES; gene++)
        cr_assert_float_eq(found.genome[gene], first->genome[gene], 1e-4);
    cr_assert(try_name(&self, "1", "ÉMILE'S STRASSE"));
    cr_assert_not(try_name(&self, "9999", "Nobody"));
    cr_assert_eq(self.why.code, FAILURE_NOT_FOUND);
    assert_crash_loses_nothing(&self);
    tank_close(&self);
}

Test(saving, the_census_thins_and_old_visits_fold_into_counts) {
    enum { HOUR = 216000, DAY = 24 * HOUR };
    tank self = tank_empty();
    tank_open(&self);
    tank_close(&self);
    tank_sql(&self, "INSERT INTO census WITH RECURSIVE t(tick) AS (SELECT 600 UNION ALL SELECT tick + 600 FROM t"
                    " WHERE tick < 432000) SELECT tick, 1, 5 FROM t");
    tank_sql(&self, "INSERT INTO events (tick, at, kind, source, detail) SELECT tick - 1, '', 'feed', column1, ''"
                    " FROM census, (VALUES ('visitor'), ('balance'), ('operator')) WHERE tick > 0");
    database db;
    cr_assert(database_open(&db, folder_database(self.folder.text).text, DATABASE_WRITE, NULL));
    const char *censuses = "SELECT count(*) FROM census WHERE tick > 0";
    retention_apply(&db, 0, DAY);
    cr_assert_eq(database_run(&db, censuses), 720);
    for (int64_t tick = DAY; tick < DAY + HOUR; tick += 1000) retention_apply(&db, tick, tick + 1000);
    cr_assert_eq(database_run(&db, censuses), 60 + 360);
    cr_assert_eq(database_run(&db, "SELECT count(*) FROM events WHERE source = 'visitor'"), 1 + 360);
    retention_apply(&db, DAY + HOUR, 31 * DAY);
    cr_assert_eq(database_run(&db, censuses), 12);
    cr_assert_eq(database_run(&db, "SELECT count(*) FROM events"), 2 + 2 + 720);
    cr_assert_eq(database_run(&db, "SELECT sum(count) FROM events"), 3 * 720);
    database_close(&db);
}
