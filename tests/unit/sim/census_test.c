// A species follows its members, and the record tells what they ate and what ended them.
#include "server/sim/genetics/genome.h"
#include "server/sim/rules/life/lifecycle.h"
#include "tests/unit/sim/scenes.h"

static void run_to_census(sim_world *world) {
    do sim_step(world);
    while (world->tick % SIM_CENSUS_TICKS);
}

Test(census, a_species_takes_on_its_members_mean_and_keeps_its_first_genome) {
    sim_world *world = bare_sea(1);
    const sim_species *sardine = &world->species[SARDINE];
    for (int i = 0; i < 20; i++)
        add_variant(world, SARDINE, from_middle(world, (float)i * 20, 0), SIM_GENE_SHELL, i < 15 ? 1 : 0);
    run_to_census(world);
    cr_assert_float_eq(sardine->genome[SIM_GENE_SHELL], 0.75f, 1e-4);
    cr_assert(sardine->first_genome[SIM_GENE_SHELL] == 0 && sardine->defence == SIM_DEFENCE_SHELL);
    // Armour rises by 0.6 with a whole shell.
    cr_assert_float_eq(sardine->trait_spreads[SIM_TRAIT_ARMOUR], 0.6f * sqrtf(0.75f * 0.25f), 0.005);
    sim_destroy(world);
}

Test(census, hue_is_averaged_and_inherited_the_short_way_round) {
    sim_world *world = bare_sea(1);
    add_variant(world, SARDINE, middle(world), SIM_GENE_HUE, 0.9f);
    add_variant(world, SARDINE, middle(world), SIM_GENE_HUE, 0.14f);
    run_to_census(world);
    cr_assert_float_eq(world->species[SARDINE].hue, 0.02f, 0.005);
    float a[SIM_GENE_COUNT] = {[SIM_GENE_HUE] = 0.9f}, b[SIM_GENE_COUNT] = {[SIM_GENE_HUE] = 0.14f},
          child[SIM_GENE_COUNT];
    for (uint64_t seed = 0; seed < 100; seed++) {
        random_stream random = random_keyed(seed, 0, 0, 0);
        genome_cross(a, b, (genome_rates){0}, child, &random);
        cr_assert(child[SIM_GENE_HUE] > 0.899f || child[SIM_GENE_HUE] < 0.141f, "%g", child[SIM_GENE_HUE]);
    }
    sim_destroy(world);
}

Test(census, through_births_deaths_and_new_species_the_sums_are_those_of_a_recount_and_every_kill_is_recorded) {
    sim_world *world = quiet_sea(1500, 3);
    SETTING(world, detail) = DETAIL_TIERED;
    SETTING(world, speciation_seconds) = 3;
    uint64_t kills = 0, plankton = 0;
    while (world->tick < 18 * SIM_CENSUS_TICKS) {
        sim_step(world);
        size_t count;
        const sim_record *records = sim_records(world, &count);
        for (const sim_record *record = records; record < records + count; record++) {
            if (record->kind != SIM_RECORD_MEALS) continue;
            plankton += record->meals.foods[SIM_FOOD_PLANKTON];
            for (uint32_t i = 0; i < record->meals.prey_count; i++) kills += record->meals.prey[i].kills;
        }
    }
    cr_assert(world->next_species_id > SIM_FOUNDERS + 3 && plankton > 1000 && kills > 100);
    cr_assert_eq(kills,
                 world->totals.prey_deaths[SIM_DEATH_PREDATION] + world->totals.hunter_deaths[SIM_DEATH_PREDATION]);
    static member_sums recounted[SIM_SPECIES_SLOTS];
    members_recount(recounted, &world->animals);
    cr_assert_arr_eq(recounted, world->members, sizeof recounted);
    sim_destroy(world);
}

static const sim_species *after_extinction(sim_world *world, uint32_t slot) {
    sim_step(world);
    cr_assert_not(world->lineages[slot].open);
    return &world->species[slot];
}

// Ten sardines die, so many of them to a tuna and the rest of old age. Then the tuna starves.
static sim_world *hunted_out(uint32_t eaten) {
    sim_world *world = bare_sea(1);
    uint32_t tuna = animal_row_held(&world->animals, add_one(world, TUNA, middle(world), (vec2){1, 0}));
    animal_add_school(world, SARDINE, middle(world), 10);
    for (uint32_t i = 1; i <= eaten; i++) animal_eat_other(world, tuna, tuna + i);
    kill_species(world, SARDINE, SIM_DEATH_OLD_AGE);
    kill_species(world, TUNA, SIM_DEATH_STARVATION);
    return world;
}

Test(census, an_extinction_names_the_hunter_or_the_prey_that_failed) {
    sim_world *world = hunted_out(4);
    const sim_species *sardine = after_extinction(world, SARDINE), *tuna = &world->species[TUNA];
    cr_assert(sardine->extinction_cause == SIM_DEATH_PREDATION && sardine->extinction_species == tuna->id);
    cr_assert(tuna->extinction_cause == SIM_DEATH_STARVATION && tuna->extinction_species == sardine->id);
    sim_destroy(world);

    world = hunted_out(1);
    sardine = after_extinction(world, SARDINE);
    cr_assert(sardine->extinction_cause == SIM_DEATH_OLD_AGE && sardine->extinction_species == 0);
    sim_destroy(world);
}

Test(census, a_species_that_parasites_had_worn_down_is_put_down_to_them) {
    sim_world *world = hunted_out(4);
    world->species[SARDINE].deaths[SIM_DEATH_PARASITES] = 100;
    world->species[SARDINE].parasite_burden = 0.45f;
    cr_assert_eq(after_extinction(world, SARDINE)->extinction_cause, SIM_DEATH_PARASITES);
    sim_destroy(world);
}
