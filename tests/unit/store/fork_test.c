// Forks, against what the original was at the time.
#include "common/memory.h"
#include "tests/unit/store/forking.h"

#include <inttypes.h>
#include <unistd.h>

TestSuite(fork, .fini = tanks_remove);

enum { ROOMY = 100 << 20 };

typedef struct {
    uint64_t tick, hash;
    tank copy; // of the folder as it was then
} witness;

// How many rows one of the two has, and the other lacks.
static int64_t rows_apart(const tank *a, const tank *b, const char *columns, const char *table) {
    database db;
    cr_assert(database_open(&db, folder_database(a->folder.text).text, DATABASE_READ, NULL));
    database other;
    cr_assert(database_open(&other, folder_database(b->folder.text).text, DATABASE_READ, NULL));
    char query[512];
    snprintf(query, sizeof query, "SELECT json_array(%s) FROM %s ORDER BY 1", columns, table);
    sqlite3_stmt *ours = database_query(&db, query), *theirs = database_query(&other, query);
    int64_t apart = 0;
    for (bool more = true; more;) {
        bool we_have = database_next(&db, ours), they_have = database_next(&other, theirs);
        more = we_have && they_have;
        bool differs = we_have != they_have || (more && strcmp(row_text(ours, 0), row_text(theirs, 0)) != 0);
        if (differs && apart++ == 0) cr_log_error("%s\n%s", row_text(ours, 0), row_text(theirs, 0));
    }
    failure why;
    cr_assert(database_ok(&db, &why) && database_ok(&other, &why), "%s", why.message);
    database_close(&db);
    database_close(&other);
    return apart;
}

static void assert_same_history(const tank *made, const witness *then) {
    static const char *const compared[][2] = {
        {"id, name, parent_a, parent_b, born_tick, born_at, extinct_tick, extinction_cause, extinction_species_id,"
         " population, peak_population, generations, hue, trophic_tier",
         "species"},
        {"species_id, births, deaths, genome", "species_details"},
        {"tick, species_id, population", "census"},
        {"tick, species_id, genome, traits", "species_samples"},
        {"id, tick, at, kind, source, detail", "events"},
        {"id, tick, at, kind, species_id, detail", "news"},
        {"key, value", "settings"},
        {"tick, inputs, population, species_total, fingerprint, first_tick", "world"},
        {"tick, species_id, eaten, count", "meals WHERE tick + 3600 <= (SELECT tick FROM world)"},
    };
    for (size_t i = 0; i < COUNT_OF(compared); i++)
        cr_assert_eq(rows_apart(made, &then->copy, compared[i][0], compared[i][1]), 0, "%s at tick %" PRIu64,
                     compared[i][1], then->tick);
    cr_assert_leq(tank_sql(made, "SELECT total(count) FROM meals"),
                  tank_sql(&then->copy, "SELECT total(count) FROM meals"));
    cr_assert_eq(tank_sql(made, "SELECT total(count) FROM meal_totals"),
                 tank_sql(made, "SELECT total(count) FROM meals"));
}

static void act_at_random(tank *self, random_stream *dice) {
    sim_input input = random_input(dice, self->world);
    if (input.kind == SIM_INPUT_SCHEDULE) input.size = 0;
    if (input.kind == SIM_INPUT_PREDATOR && random_chance(dice, 0.7f)) input.kind = SIM_INPUT_SCARE;
    store_apply(self->store, self->world, &input, NULL, NULL);
    if (!random_chance(dice, 0.06f)) return;
    char species[16], name[32];
    snprintf(species, sizeof species, "%u", 1 + random_below(dice, sim_summarise(self->world).species_total));
    snprintf(name, sizeof name, "Name %u", random_below(dice, 12));
    tank_save(self);
    store_rename(self->store, self->world, species, name, SIM_SOURCE_OPERATOR, NULL, &self->why);
    store_keep_setting(self->store, "visitors.budget", random_chance(dice, 0.3f) ? NULL : name);
}

static void restart(tank *self, bool crashes) {
    if (crashes) {
        tank_settle(self);
        tank_step(self, 50);
        tank crashed = tank_crash_copy(self);
        tank_close(self);
        crashed.archive_bytes = self->archive_bytes;
        *self = crashed;
    } else {
        tank_close(self);
    }
    tank_resume(self, STORE_RECOVERY_EXACT);
}

Test(fork, at_any_tick_it_has_the_hash_and_the_history_that_the_original_had_then) {
    enum { WITNESSES = 12, LAST_TICK = 2 * MOMENT_TICKS + 1500 };
    static witness seen[WITNESSES];
    random_stream dice = random_keyed(16, 0, 0, 0);
    tank original = tank_with_archive(ROOMY);
    sim_input often = {.kind = SIM_INPUT_SET, .name = "evolution.speciation_seconds", .amount = 3};
    sim_input tiers = {.kind = SIM_INPUT_SET, .name = "sim.detail", .amount = 0};
    sim_input picky = {.kind = SIM_INPUT_SET, .name = "evolution.similarity", .amount = 1};
    cr_assert(store_apply(original.store, original.world, &picky, NULL, NULL));
    cr_assert(store_apply(original.store, original.world, &often, NULL, NULL));
    cr_assert(store_apply(original.store, original.world, &tiers, NULL, NULL));
    // The ends, both sides of each moment, and ticks between.
    const uint64_t fixed[] = {FIRST_TICK, MOMENT_TICKS - 1, MOMENT_TICKS, 2 * MOMENT_TICKS, LAST_TICK};
    size_t count = 0, tiered_ticks = 0, restarts = 0;
    for (uint64_t tick; (tick = sim_summarise(original.world).tick) <= LAST_TICK;) {
        bool is_fixed = false;
        for (size_t i = 0; i < COUNT_OF(fixed); i++) is_fixed |= tick == fixed[i];
        bool is_early = tick > MOMENT_TICKS && tick < MOMENT_TICKS + 12000;
        bool watched = is_fixed || (is_early && count < WITNESSES - 2 && random_chance(&dice, 1.0f / 800));
        while (random_chance(&dice, watched ? 0.6f : 0.015f)) act_at_random(&original, &dice);
        if (watched) {
            // Figures between censuses are saved with a checkpoint, which cannot begin while a moment's is under way.
            tank_settle(&original);
            uint64_t written = store_health_of(original.store).checkpoints;
            store_checkpoint(original.store, original.world);
            while (store_health_of(original.store).checkpoints == written) usleep(1000);
            tank_settle(&original);
            seen[count++] = (witness){tick, sim_hash(original.world), tank_crash_copy(&original)};
        }
        if (tick == LAST_TICK) break;
        tank_step(&original, 1);
        tiered_ticks += sim_summarise(original.world).tiered;
        if (tick % 5000 == 0 && tick + 100 < LAST_TICK) restart(&original, restarts++ % 2);
    }
    cr_assert(count >= 10 && restarts >= 4 && tiered_ticks > 3000 && tiered_ticks < 30000, "%zu, %zu, %zu", count,
              restarts, tiered_ticks);
    cr_assert_gt(tank_sql(&original, "SELECT count(*) FROM species WHERE id > 16 AND extinct_tick"), 2);
    cr_assert_gt(tank_sql(&original, "SELECT count(*) FROM replaced_values WHERE species_id"), 5);
    cr_assert_eq(tank_sql(&original, "SELECT count(*) FROM moments"), 3);

    uint64_t files = tank_files_hash(&original);
    for (const witness *then = seen; then < seen + count; then++) {
        forked made = assert_forks_to(&original, then->tick, then->hash);
        assert_same_history(&made.tank, then);
        cr_assert_str_eq(made.report.note, "");
    }
    cr_assert_eq(tank_files_hash(&original), files);
    tank_close(&original);
}

// A closed tank with a moment at FIRST_TICK and one at MOMENT_TICKS, and the hash of a tick after each.
static tank tank_with_two_moments(witness *early, witness *late) {
    tank self = tank_with_archive(ROOMY);
    witness *both[] = {early, late};
    for (size_t i = 0; i < COUNT_OF(both); i++) {
        tank_run(&self, TICKS_TO_MOMENT / 2);
        tank_step(&self, 1);
        *both[i] = (witness){sim_summarise(self.world).tick, .hash = sim_hash(self.world)};
        tank_step(&self, 1);
        tank_run(&self, TICKS_TO_MOMENT / 2);
        tank_settle(&self);
    }
    tank_run(&self, 10);
    tank_close(&self);
    return self;
}

static file_path archived(const tank *self, const char *name) {
    return path_with(path_with(self->folder.text, "/archive/").text, name);
}

Test(fork, a_damaged_moment_is_passed_over_for_an_earlier_one_or_named) {
    witness early, late;
    tank original = tank_with_two_moments(&early, &late);
    file_flip_byte(archived(&original, "moment-00000002.zst").text, 1000);
    assert_mentions(assert_forks_to(&original, late.tick, late.hash).report.note, "moment-00000002.zst is damaged");

    file_flip_byte(archived(&original, "journal-00000001.zst").text, 100);
    assert_mentions(tank_try_fork_at(&original, early.tick).tank.why.message, "journal-00000001.zst is damaged");
    assert_mentions(tank_try_fork_at(&original, FIRST_TICK).report.note, "a journal file is lost");

    remove(archived(&original, "moment-00000001.zst").text);
    forked refused = tank_try_fork_at(&original, early.tick);
    cr_assert_not(refused.made);
    assert_mentions(refused.tank.why.message, "moment-00000001.zst is missing");
    cr_assert_eq(tank_files_hash(&refused.tank), 0, "it leaves nothing");
}

Test(fork, with_both_checkpoints_damaged_the_archive_gives_the_very_world_and_the_history_its_species) {
    witness early, late;
    tank original = tank_with_two_moments(&early, &late);
    store_verdict sound = assert_verifies(&original);
    int64_t newest = folder_newest_checkpoint(original.folder.text);
    for (int64_t id = newest - 1; id <= newest; id++)
        file_flip_byte(folder_checkpoint(original.folder.text, id).text, 500);
    assert_forks_to(&original, sound.last_tick, sound.hash);

    folder_remove(archived(&original, "").text);
    assert_mentions(tank_try_fork(&original, (fork_def){0}).tank.why.message, "--restock");
    forked restocked = tank_try_fork(&original, (fork_def){.restocks = true});
    cr_assert(restocked.made, "%s", restocked.tank.why.message);
    cr_assert_eq(assert_verifies(&restocked.tank).last_tick, sound.last_tick);
    cr_assert_eq(rows_apart(&restocked.tank, &original, "id, name, born_tick, extinct_tick, generations", "species"),
                 0);
    cr_assert_eq(rows_apart(&restocked.tank, &original, "species_id, births, deaths, genome", "species_details"), 0);
    cr_assert_eq(rows_apart(&restocked.tank, &original, "tick, species_id, population", "census"), 0);

    char at[24];
    snprintf(at, sizeof at, "%" PRIu64, late.tick);
    forked earlier = tank_try_fork(&original, (fork_def){.restocks = true, .at = at, .fish = 1000});
    cr_assert(earlier.made, "%s", earlier.tank.why.message);
    cr_assert_eq(assert_verifies(&earlier.tank).last_tick, late.tick);
    cr_assert_leq(tank_sql(&earlier.tank, "SELECT max(tick) FROM events"), (int64_t)late.tick);
    cr_assert_gt(tank_sql(&earlier.tank, "SELECT population FROM world"), 980);
}

Test(fork, across_a_change_of_rules_it_opens_the_moment_before_and_says_so) {
    witness early, late;
    tank original = tank_with_two_moments(&early, &late);
    tank_sql(&original, "UPDATE moments SET rules = rules - 1");
    tank_sql(&original, "UPDATE checkpoints SET rules = rules - 1");
    tank_resume(&original, STORE_RECOVERY_EXACT);
    tank_step(&original, 1);
    witness after = {sim_summarise(original.world).tick, .hash = sim_hash(original.world)};
    for (int i = 0; i < 2; i++) {
        tank_step(&original, 5);
        tank_settle(&original);
    }
    tank_close(&original);

    forked made = tank_try_fork_at(&original, late.tick);
    cr_assert(made.made, "%s", made.tank.why.message);
    assert_mentions(made.report.note, "The rules of the simulation have changed");
    cr_assert_eq(assert_verifies(&made.tank).last_tick, MOMENT_TICKS);
    cr_assert_leq(tank_sql(&made.tank, "SELECT max(tick) FROM events"), MOMENT_TICKS);
    assert_forks_to(&original, after.tick, after.hash);
}

Test(fork, a_tick_that_is_not_kept_is_refused_with_the_nearest_that_are) {
    witness early, late;
    tank original = tank_with_two_moments(&early, &late);
    assert_mentions(tank_try_fork_at(&original, FIRST_TICK - 1).tank.why.message, "the world was made at");
    assert_mentions(tank_try_fork_at(&original, 2 * MOMENT_TICKS).tank.why.message, "yet to come");
    tank_sql(&original, "UPDATE moments SET last_tick = tick WHERE id = 1");
    assert_mentions(tank_try_fork_at(&original, early.tick).tank.why.message,
                    "the nearest that are kept are 32000 and 32400");
    tank_sql(&original, "DELETE FROM moments WHERE id = 1");
    assert_mentions(tank_try_fork_at(&original, early.tick).tank.why.message, "the oldest that is kept is 32400");
}

Test(fork, a_released_folder_forks_and_restocks_and_is_left_as_it_was) {
    const char *const folders[] = {FIXTURES "/faf4287/stopped", FIXTURES "/faf4287/killed"};
    for (size_t i = 0; i < 2 * COUNT_OF(folders); i++) {
        tank original = tank_copy_of(folders[i / 2]);
        uint64_t files = tank_files_hash(&original);
        forked made = tank_try_fork(&original, (fork_def){.restocks = i % 2, .fish = 600});
        cr_assert(made.made, "%s", made.tank.why.message);
        cr_assert_eq(*made.report.note != 0, i == 2, "%s", made.report.note);
        cr_assert_eq(tank_files_hash(&original), files);
        tank_resume(&made.tank, STORE_RECOVERY_EXACT);
        cr_assert_gt(sim_land_of(made.tank.world).count, 0, "a new sea has the new geography");
        tank_step(&made.tank, 1200);
        cr_assert_gt(sim_summarise(made.tank.world).population, 400);
        tank_close(&made.tank);
        assert_verifies(&made.tank);
    }
}
