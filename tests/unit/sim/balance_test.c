// The safety net, and the sea without it.
#include "server/sim/rules/balance/safety_net.h"
#include "server/sim/rules/life/lifecycle.h"
#include "tests/unit/sim/scenes.h"

#include <string.h>

static bool happened(const sim_world *world, const char *kind, uint32_t species) {
    size_t count;
    const sim_record *records = sim_records(world, &count);
    for (const sim_record *each = records; each < records + count; each++)
        if (each->kind == SIM_RECORD_HAPPENING && strcmp(each->happening.kind, kind) == 0 &&
            each->happening.species == species)
            return each->happening.source == SIM_SOURCE_BALANCE;
    return false;
}

Test(balance, founders_return_only_to_a_vacant_way_of_life_and_only_with_the_net) {
    for (int enabled = 0; enabled < 2; enabled++) {
        sim_world *world = quiet_sea(4000, 1);
        SETTING(world, balance) = (float)enabled;
        kill_species(world, TANG, SIM_DEATH_POISON);
        sim_step(world);
        cr_assert_eq(record_of_kind(world, SIM_RECORD_SPECIES_EXTINCT)->species.extinction_cause, SIM_DEATH_POISON);
        cr_assert_eq(world->species[TANG].population, 0, "others still graze");

        world->species[TANG].genome[SIM_GENE_LURE] = 1;
        kill_species(world, PUFFERFISH, SIM_DEATH_POISON);
        kill_species(world, TURTLE, SIM_DEATH_POISON);
        sim_step(world);
        cr_assert_eq(happened(world, "immigration", TANG + 1), enabled);
        cr_assert_eq(world->species[TANG].population > 0, enabled);
        cr_assert_eq(world->species[TANG].genome[SIM_GENE_LURE], enabled ? 0 : 1, "they come as they first were");
        cr_assert_eq(world->totals.immigrants, world->species[TANG].population + world->species[PUFFERFISH].population +
                                                   world->species[TURTLE].population);
        assert_sound(world);
        sim_destroy(world);
    }
}

Test(balance, a_shark_can_be_released_after_the_last_has_died_unless_the_net_is_off) {
    sim_world *world = quiet_sea(4000, 1);
    kill_species(world, SHARK, SIM_DEATH_FISHING);
    sim_step(world);
    sim_input release = {.kind = SIM_INPUT_PREDATOR, .name = "shark", .position = {1000, 300}, .amount = 2};
    SETTING(world, balance) = 0;
    cr_assert_not(sim_check(world, &release, NULL));
    SETTING(world, balance) = 1;
    cr_assert_eq(apply(world, release).count, 2);
    cr_assert(record_of_kind(world, SIM_RECORD_SPECIES_RETURNED) && happened(world, "immigration", SHARK + 1));
    cr_assert_eq(world->species[SHARK].population, 2);
    assert_sound(world);
    sim_destroy(world);
}

Test(balance, the_few_breed_faster_and_one_that_takes_over_more_slowly_and_both_are_recorded) {
    sim_world *world = quiet_sea(4000, 1);
    kill_species(world, TANG, SIM_DEATH_POISON);
    add_one(world, TANG, middle(world), (vec2){1, 0});
    animal_add_school(world, SARDINE, (vec2){2500, 500}, 700);
    run_ticks(world, 3);
    cr_assert(happened(world, "fertility-boost", TANG + 1) && happened(world, "fertility-brake", SARDINE + 1));
    cr_assert(safety_net_fertility(world, TANG) > 2 && safety_net_fertility(world, SARDINE) < 0.2f);
    cr_assert_eq(safety_net_fertility(world, MACKEREL), 1);
    SETTING(world, balance) = 0;
    run_ticks(world, 60);
    cr_assert(safety_net_fertility(world, TANG) == 1 && safety_net_fertility(world, SARDINE) == 1);
    sim_destroy(world);
}

Test(balance, food_is_nudged_in_an_empty_sea_and_the_history_hears_of_it) {
    sim_world *world = quiet_sea(500, 1);
    EACH_ANIMAL(world, row) animal_kill(world, row, SIM_DEATH_POISON);
    while (!happened(world, "food-nudge", 0) && world->tick < ticks_of(60)) sim_step(world);
    cr_assert(happened(world, "food-nudge", 0) && safety_net_food(world) > 1.3f);
    sim_destroy(world);
}

Test(balance, food_answers_a_crisis_at_once_and_a_small_shortfall_hardly_at_all) {
    sim_world *world = quiet_sea(4000, 1);
    const struct {
        uint32_t alive;
        float least, most;
    } seas[] = {{3200, 1, 1.05f}, {2000, 1.4f, 1.5f}, {400, 3.5f, 3.7f}};
    for (size_t i = 0; i < COUNT_OF(seas); i++) {
        EACH_ANIMAL(world, row)
        if (world->animals.count.alive > seas[i].alive) animal_kill(world, row, SIM_DEATH_POISON);
        float factor = safety_net_food(world);
        cr_assert(factor > seas[i].least && factor < seas[i].most, "%g with %u alive", factor, seas[i].alive);
    }
    SETTING(world, balance) = 0;
    cr_assert_eq(safety_net_food(world), 1);
    sim_destroy(world);
}

static uint64_t motion_after(bool relabelled) {
    sim_world *world = quiet_sea(600, 2);
    SETTING(world, balance) = 0;
    SETTING(world, speciation_seconds) = 5;
    for (uint32_t tick = 0; tick < ticks_of(240); tick++) {
        sim_step(world);
        // Every species seems newborn for ever, and the sea's totals are nonsense.
        for (uint32_t slot = 0; relabelled && slot < SIM_SPECIES_SLOTS; slot++)
            world->species[slot].born_tick = world->tick;
        if (relabelled) world->totals = (sim_totals){.births = tick};
    }
    cr_assert_gt(world->next_species_id, SIM_FOUNDERS + 1);
    uint64_t motion = world->animals.count.next_id;
    EACH_ANIMAL(world, row) motion = random_scramble(motion + (uint64_t)(world->animals.hot.x[row] * 1000));
    sim_destroy(world);
    return motion;
}

Test(balance, without_the_net_no_rule_reads_a_species_age_or_the_totals) {
    cr_assert_eq(motion_after(true), motion_after(false));
}
