// Over random runs, the history is a true record of the world.
#include "tests/unit/store/tank.h"

TestSuite(invariants, .fini = tanks_remove);

static void assert_none(const tank *self, const char *query) {
    int64_t offender = tank_sql(self, query);
    cr_assert_eq(offender, 0, "%lld from: %s", (long long)offender, query);
}

// Counts the animals themselves, and not the figures that the records come from.
static void assert_census_matches(tank *self) {
    sim_summary summary = sim_summarise(self->world);
    sim_animal *animals = calloc(summary.capacity, sizeof *animals);
    size_t count = sim_animals_in(self->world, (rect){-1e6f, -1e6f, 1e6f, 1e6f}, animals, summary.capacity);
    int64_t members[SIM_SPECIES_SLOTS] = {0}, living = 0;
    for (size_t i = 0; i < count; i++) members[animals[i].slot]++;
    free(animals);
    tank_save(self);
    char query[256];
    for (uint32_t slot = 0; slot < SIM_SPECIES_SLOTS; slot++) {
        if (members[slot] == 0) continue;
        living++;
        snprintf(query, sizeof query,
                 "SELECT census.population FROM census JOIN species ON id = species_id"
                 " WHERE id = %u AND extinct_tick IS NULL AND tick = (SELECT tick FROM world)",
                 sim_species_in_slot(self->world, slot)->id);
        cr_assert_eq(tank_sql(self, query), members[slot], "slot %u at tick %lu", slot, summary.tick);
    }
    cr_assert_eq(tank_sql(self, "SELECT count(*) FROM species WHERE extinct_tick IS NULL"), living);
    cr_assert_eq(tank_sql(self, "SELECT sum(population) FROM census WHERE tick = (SELECT tick FROM world)"),
                 summary.population);
    cr_assert_eq(tank_sql(self, "SELECT count(*) FROM species"), summary.species_total);
}

Test(invariants, hold_over_random_runs_with_crashes) {
    int64_t descendants = 0, extinctions = 0;
    for (uint64_t seed = 1; seed <= 3; seed++) {
        sim_world_def def = tank_world_def(seed);
        def.settings.values[sim_setting_find("balance.enabled")] = (float)(seed % 2);
        tank self = tank_empty();
        cr_assert(tank_try_open(&self, def), "%s", self.why.message);
        for (int round = 1; round <= 6; round++) {
            tank_run(&self, 60);
            for (int tick = 60; tick < 5 * SIM_CENSUS_TICKS; tick++) {
                sim_step(self.world);
                store_record_tick(self.store, self.world);
            }
            assert_census_matches(&self);
            if (round != 1) continue;
            tank crashed = tank_crash_copy(&self);
            tank_close(&self);
            self = crashed;
            tank_resume(&self, STORE_RECOVERY_EXACT);
        }
        tank_close(&self);
        assert_none(&self,
                    "SELECT s.id FROM species s, json_each(json_array(s.parent_a, s.parent_b)) WHERE value NOT NULL"
                    " AND NOT EXISTS (SELECT 1 FROM species p WHERE p.id = value AND p.born_tick < s.born_tick)");
        assert_none(&self, "SELECT count(*) - count(DISTINCT lower(name)) FROM species");
        assert_none(&self, "SELECT id FROM species WHERE name GLOB '* ([0-9]*)'");
        assert_none(&self, "SELECT id FROM census JOIN species ON id = species_id WHERE census.population <= 0"
                           " OR census.population > peak_population OR tick < born_tick OR tick > extinct_tick");
        assert_none(&self, "SELECT id FROM species JOIN deaths ON species_id = id AND cause = extinction_cause"
                           " WHERE count = 0");
        descendants += tank_sql(&self, "SELECT count(parent_a) FROM species");
        extinctions += tank_sql(&self, "SELECT count(extinct_tick) FROM species");
    }
    cr_assert_gt(descendants, 0, "the runs are too short to test anything");
    cr_assert_gt(extinctions, 0, "the runs are too short to test anything");
}
