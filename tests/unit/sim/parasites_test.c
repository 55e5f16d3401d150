// Parasites are local, follow likeness and not species, and learn from whoever is common.
#include "server/sim/rules/biology/parasites.h"
#include "server/sim/rules/life/lifecycle.h"
#include "server/sim/rules/life/vitals.h"
#include "tests/unit/sim/scenes.h"

static const vec2 here = {500, 500}, elsewhere = {1900, 500};

// Still hosts shed at their usual rate for so long. Nothing else of the world runs.
static void infest(sim_world *world, float seconds) {
    for (uint64_t end = world->tick + ticks_of(seconds); world->tick < end; world->tick++) {
        parasites_step(world);
        if (world->tick % SLOW_BIOLOGY_PERIOD != 0) continue;
        EACH_ANIMAL(world, row) parasites_shed(world, parasites_expose(world, row));
    }
}

static sim_world *infested(uint32_t sardines, float seconds, float adapting) {
    sim_world *world = bare_sea(1);
    SETTING(world, parasites) = adapting;
    animal_add_school(world, SARDINE, here, sardines);
    infest(world, seconds);
    return world;
}

// Of one that has just arrived.
static float burden_of(sim_world *world, uint32_t slot, vec2 point) {
    uint32_t row = animal_row_held(&world->animals, add_one(world, slot, point, (vec2){1, 0}));
    for (int i = 0; i < 8; i++) parasites_expose(world, row);
    float burden = gut_burden(animal_gut(&world->animals, row));
    animal_kill(world, row, SIM_DEATH_FISHING);
    return burden;
}

Test(parasites, they_harm_their_hosts_and_look_alikes_where_those_live) {
    sim_world *world = infested(300, 1800, 1);
    float own = burden_of(world, SARDINE, here), alike = burden_of(world, ANCHOVY, here);
    cr_assert(own > 0.2f && alike > 0.05f && alike < 0.8f * own, "%g and %g", own, alike);
    cr_assert_eq(burden_of(world, CRAB, here), 0);
    cr_assert_eq(burden_of(world, SARDINE, elsewhere), 0);
    sim_destroy(world);
}

static float burden_after(uint32_t sardines, float seconds, float adapting) {
    sim_world *world = infested(sardines, seconds, adapting);
    float burden = burden_of(world, SARDINE, here);
    sim_destroy(world);
    return burden;
}

Test(parasites, they_learn_from_numbers_and_time_at_the_rate_that_is_set) {
    float usual = burden_after(300, 1800, 1);
    cr_assert_lt(burden_after(30, 1800, 1), 0.25f * usual);
    cr_assert_lt(burden_after(300, 400, 1), 0.6f * usual);
    cr_assert_gt(burden_after(300, 1800, 4), 1.5f * usual);
    cr_assert_eq(burden_after(300, 1800, 0), 0);
}

Test(parasites, they_remember_a_host_that_has_gone) {
    sim_world *world = infested(300, 1800, 1);
    float before = burden_of(world, SARDINE, here);
    kill_species(world, SARDINE, SIM_DEATH_FISHING);
    infest(world, 1800);
    cr_assert_gt(burden_of(world, SARDINE, here), 0.7f * before);
    sim_destroy(world);
}

Test(parasites, a_burden_takes_its_share_of_a_meal_and_can_kill) {
    sim_world *world = bare_sea(1);
    animal_add_school(world, SARDINE, middle(world), 200);
    parasites_begin(world);
    for (uint32_t i = 0; i < world->parasites.count; i++) world->parasites.strains[i].virulence *= 30;
    for (int second = 0; second < 120; second++) {
        set_gauges(world, 80, 0);
        run_ticks(world, SIM_TICKS_PER_SECOND);
    }
    cr_assert_gt(world->species[SARDINE].deaths[SIM_DEATH_PARASITES], 60);
    cr_assert_gt(world->species[SARDINE].parasite_burden, 0.6f);

    set_gauges(world, 50, 0);
    EACH_ANIMAL(world, row) {
        animal_nourish(world, row, 1);
        float kept = 1 - gut_burden(animal_gut(&world->animals, row));
        cr_assert_float_eq(animal_life(&world->animals, row)->energy, 50 + 25 * kept, 1e-3);
    }
    sim_destroy(world);
}
