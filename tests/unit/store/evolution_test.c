// What the history keeps of change and meals, and how that thins with age.
#include "server/store/batch.h"
#include "server/store/meal_rows.h"
#include "server/store/retention.h"
#include "server/store/species_rows.h"
#include "server/store/verify.h"
#include "tests/unit/store/tank.h"

enum { MINUTE = 3600, HOUR = 60 * MINUTE, DAY = 24 * HOUR };

TestSuite(evolution, .fini = tanks_remove);

static void step(tank *self, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        sim_step(self->world);
        store_record_tick(self->store, self->world);
    }
}

static database open_for_writing(const tank *self) {
    database db;
    cr_assert(database_open(&db, folder_database(self->folder.text).text, DATABASE_WRITE, NULL));
    database_begin(&db, DATABASE_WRITE);
    return db;
}

static void finish(database *db) {
    cr_assert(database_end(db, NULL), "%s", db->why.message);
    database_close(db);
}

Test(evolution, every_kill_is_in_a_diet_once_even_across_a_crash) {
    tank live = tank_empty();
    tank_open(&live);
    step(&live, 10 * SIM_CENSUS_TICKS + 250);
    tank self = tank_crash_copy(&live);
    tank_close(&live);
    tank_resume(&self, STORE_RECOVERY_EXACT);
    step(&self, 10 * SIM_CENSUS_TICKS - 250);
    tank_close(&self);
    cr_assert_gt(tank_sql(&self, "SELECT sum(count) FROM diets WHERE prey_id NOT NULL"), 0);
    cr_assert_eq(tank_sql(&self, "SELECT species_id FROM deaths d WHERE cause = 'predation'"
                                 " AND count <> (SELECT total(count) FROM diets WHERE prey_id = d.species_id)"),
                 0);
    cr_assert_eq(tank_sql(&self, "SELECT sum(count) FROM diet_history"),
                 tank_sql(&self, "SELECT sum(count) FROM diets"));
    cr_assert_eq(tank_sql(&self, "SELECT count(*) FROM diets WHERE (food IS NULL) = (prey_id IS NULL)"), 0);
    cr_assert_eq(tank_sql(&self, "SELECT count(*) FROM trait_history"),
                 SIM_TRAIT_COUNT * tank_sql(&self, "SELECT count(*) FROM census"));
    assert_verifies(&self);
}

Test(evolution, the_lab_gets_the_present_genome_and_the_views_keep_the_first) {
    tank self = tank_empty();
    tank_open(&self);
    sim_species changed = *sim_species_in_slot(self.world, 0), found;
    float first_width = changed.genome[SIM_GENE_WIDTH];
    changed.genome[SIM_GENE_WIDTH] = changed.genome[SIM_GENE_DEPTH] = 0.875f;
    database db = open_for_writing(&self);
    species_row_add_sample(&db, SIM_CENSUS_TICKS, &changed);
    cr_assert_float_eq(
        row_real(database_row(&db, "SELECT value FROM genes WHERE species_id = 1 AND gene = 'width'"), 0), first_width,
        1e-4);
    cr_assert_eq(database_run(&db, "SELECT count(*) FROM genes WHERE species_id = 1"), SIM_DRAWN_GENES);
    cr_assert_eq(database_run(&db, "SELECT count(*) FROM further_genes WHERE species_id = 1"),
                 SIM_GENE_COUNT - SIM_DRAWN_GENES);
    finish(&db);
    cr_assert(store_find_species(self.store, "1", &found, &self.why), "%s", self.why.message);
    for (int gene = 0; gene < SIM_GENE_COUNT; gene++)
        cr_assert_float_eq(found.genome[gene], changed.genome[gene], 1e-3);
    tank_close(&self);
}

Test(evolution, samples_and_meals_thin_but_last_pictures_and_totals_stay) {
    tank self = tank_empty();
    tank_open(&self);
    sim_species lasting = *sim_species_in_slot(self.world, 0), brief = *sim_species_in_slot(self.world, 1);
    tank_close(&self);
    database db = open_for_writing(&self);
    database_run(&db, "DELETE FROM species_samples");
    for (int tick = SIM_CENSUS_TICKS; tick <= 7 * HOUR; tick += SIM_CENSUS_TICKS) {
        species_row_add_sample(&db, tick, &lasting);
        if (tick <= 3 * SIM_CENSUS_TICKS) species_row_add_sample(&db, tick, &brief);
        meal_rows_add(&db, tick, &(sim_meals){.species = 1, .foods = {2}});
    }
    const struct {
        int64_t tick, samples, meal_rows, meals;
    } stages[] = {
        {HOUR, 7 * 360, 7 * 60, 7 * 720},
        {8 * HOUR, 7 * 60, 7 * 60, 7 * 720},
        {DAY + 7 * HOUR, 7 * 6, 7, 7 * 720},
        {31 * DAY, 2, 2, 2 * 720},
    };
    for (int64_t i = 0, tick = 0; i < 4; i++) {
        for (; tick < stages[i].tick; tick += HOUR / 4) retention_apply(&db, tick, tick + HOUR / 4);
        cr_expect_eq(database_run(&db, "SELECT count(*) FROM species_samples WHERE species_id = 1"), stages[i].samples);
        cr_expect_eq(database_run(&db, "SELECT count(*) FROM diet_history"), stages[i].meal_rows);
        cr_expect_eq(database_run(&db, "SELECT sum(count) FROM diet_history"), stages[i].meals);
    }
    cr_expect_eq(database_run(&db, "SELECT sum(tick) FROM species_samples WHERE species_id = 2"), 3 * SIM_CENSUS_TICKS);
    cr_expect_eq(database_run(&db, "SELECT count FROM diets WHERE food = 'plankton'"), 7 * 720);
    finish(&db);
}

Test(evolution, a_long_outage_drops_meals_and_censuses_but_no_extinction) {
    batch waiting = {0};
    batch_add_record(&waiting, CHANGE_RECORD, &(sim_record){.kind = SIM_RECORD_SPECIES_EXTINCT});
    for (int i = 0; !batch_drop_excess(&waiting); i++)
        batch_add_record(&waiting, CHANGE_RECORD, &(sim_record){.kind = i % 2 ? SIM_RECORD_MEALS : SIM_RECORD_CENSUS});
    cr_assert_eq(waiting.changes.size, sizeof(change));
    cr_assert_eq(((change *)waiting.changes.bytes)->record.kind, SIM_RECORD_SPECIES_EXTINCT);
    batch_free(&waiting);
}

Test(evolution, verify_names_what_is_amiss) {
    static const char *const faults[][2] = {
        {"UPDATE species SET origin = 'hybrid' WHERE id = 3", "species 3 has an origin"},
        {"UPDATE species SET extinction_species_id = 5 WHERE id = 3", "species 3 is said to have been ended"},
        {"INSERT INTO meal_totals VALUES (1, 900, 1)", "species 900 is in a diet"},
        {"INSERT INTO species_samples VALUES (0, 901, 0, 0, 0, 0, '', '', '', '', '')", "species 901 has a history"},
    };
    tank sound = tank_empty();
    tank_open(&sound);
    tank_close(&sound);
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
        tank self = tank_copy_of(sound.folder.text);
        tank_sql(&self, faults[i][0]);
        cr_assert_not(store_verify(self.folder.text, &(sim_engine){0}, &(store_verdict){0}, &self.why));
        assert_mentions(self.why.message, faults[i][1]);
    }
}
