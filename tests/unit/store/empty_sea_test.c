#include "common/memory.h"
#include "tests/unit/store/tank.h"

TestSuite(empty_sea, .fini = tanks_remove);

enum { MOST_TICKS = 3600 * SIM_TICKS_PER_SECOND };

static const struct {
    const char *key;
    float value;
} famine[] = {{"balance.enabled", 0},
              {"life.food_growth", 0},
              {"life.fertility", 0},
              {"life.metabolism", 10},
              {"life.longevity", 0.1f}};

static void set(tank *self, const char *key, float value) {
    sim_input input = {.kind = SIM_INPUT_SET, .amount = value};
    snprintf(input.name, sizeof input.name, "%s", key);
    cr_assert(store_apply(self->store, self->world, &input, NULL, &self->why), "%s", self->why.message);
}

static void step(tank *self) {
    cr_assert_lt(sim_summarise(self->world).tick, MOST_TICKS, "%u animals", sim_summarise(self->world).population);
    sim_step(self->world);
    store_record_tick(self->store, self->world);
}

Test(empty_sea, the_history_stays_sound_when_all_die_and_life_returns) {
    sim_world_def def = tank_world_def(1);
    def.fish = SIM_MIN_FISH;
    tank self = tank_empty();
    cr_assert(tank_try_open(&self, def), "%s", self.why.message);
    for (size_t i = 0; i < COUNT_OF(famine); i++) set(&self, famine[i].key, famine[i].value);
    while (sim_summarise(self.world).population > 0) step(&self);
    // The second checkpoint spares every later check a replay of the famine.
    for (int i = 0; i < 2; i++) {
        step(&self);
        tank_checkpoint(&self);
    }
    cr_assert_eq(tank_sql(&self, "SELECT count(*) FROM species WHERE extinct_tick IS NULL"), 0);
    tank_close(&self);
    assert_verifies(&self);

    tank_resume(&self, STORE_RECOVERY_EXACT);
    for (size_t i = 0; i < COUNT_OF(famine); i++)
        set(&self, famine[i].key, sim_setting_at(sim_setting_find(famine[i].key))->initial);
    while (sim_summarise(self.world).species_alive < SIM_FOUNDERS / 2) step(&self);
    assert_crash_loses_nothing(&self);
    for (int i = 0; i < SIM_CENSUS_TICKS; i++) step(&self);
    uint32_t alive = sim_summarise(self.world).species_alive;
    tank_close(&self);
    assert_verifies(&self);
    cr_assert_eq(tank_sql(&self, "SELECT count(*) FROM species WHERE extinct_tick IS NULL"), alive);
    cr_assert_eq(tank_sql(&self, "SELECT count(*) FROM census JOIN species ON id = species_id"
                                 " WHERE tick < born_tick OR tick > extinct_tick"),
                 0);
}
