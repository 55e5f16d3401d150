// Great shoals: how they gather, hold together out of sight, and meet a hunter.
#include "tests/unit/sim/scenes.h"

#include "server/sim/rules/life/lifecycle.h"
#include "server/sim/rules/space/sort.h"

#include <stdio.h>

enum { SHOAL_SIZE = 1000 };

static sim_world *one_shoal(uint64_t seed, int detail, uint32_t fish) {
    sim_world *world = bare_sea(seed);
    SETTING(world, detail) = (float)detail;
    cr_assert_eq(animal_add_school(world, SARDINE, middle(world), fish), fish);
    return world;
}

static void run_fed(sim_world *world, uint32_t seconds) {
    while (seconds--) {
        set_gauges(world, 60, 100);
        run_ticks(world, SIM_TICKS_PER_SECOND);
    }
}

Test(shoals, the_survey_links_one_species_by_gaps_of_30) {
    sim_world *world = bare_sea(1);
    // A chain of 250 sardines; past a wider gap, one of 50; and shrimps that would bridge the gap.
    for (uint32_t i = 0; i < 300; i++) {
        uint32_t line = i / 50;
        add_one(world, SARDINE, (vec2){100 + 29 * (float)(i % 50), 100 + 29 * (float)line + (line == 5 ? 2.0f : 0)},
                (vec2){1, 0});
    }
    for (uint32_t i = 0; i < 20; i++) add_one(world, SHRIMP, (vec2){100 + 29 * (float)i, 230}, (vec2){1, 0});
    animals_sort(world);
    sim_shoal_survey survey = sim_shoal_survey_of(world);
    cr_assert_eq(survey.largest, 250);
    cr_assert_float_eq(survey.share_in_shoals, 250.0 / 320, 1e-6);
    cr_assert_eq(survey.places[SIM_PLACE_OPEN_WATER].share, 1);
    cr_assert_eq(survey.places[SIM_PLACE_OPEN_WATER].commonest_slot, SARDINE);
    sim_destroy(world);
}

Test(shoals, scattered_fish_gather) {
    sim_world *world = bare_sea(1);
    random_stream random = random_keyed(1, 0, 0, 0);
    for (uint32_t i = 0; i < SHOAL_SIZE; i++)
        add_one(world, SARDINE, random_in_rect(&random, world_area(world, 50)), random_in_disc(&random, (vec2){0}, 1));
    run_ticks(world, 1);
    cr_assert_lt(sim_shoal_survey_of(world).largest, 30);
    run_fed(world, 60);
    cr_assert_gt(sim_shoal_survey_of(world).share_in_shoals, 0.7f);
    sim_destroy(world);
}

Test(shoals, one_that_nobody_watched_is_whole_when_a_viewer_arrives) {
    for (uint64_t seed = 1; seed <= 3; seed++) {
        sim_world *world = one_shoal(seed, DETAIL_TIERED, SHOAL_SIZE);
        run_fed(world, 60);
        apply(world, (sim_input){.kind = SIM_INPUT_FOCUS, .position = mean_position(world), .size = 900});
        float share = sim_shoal_survey_of(world).share_in_shoals;
        run_fed(world, 5);
        sim_survey survey = sim_survey_of(world);
        cr_assert(share > 0.8f && survey.polarisation > 0.7f && survey.nearest_median > 10, "%g %g %g", share,
                  survey.polarisation, survey.nearest_median);
        sim_destroy(world);
    }
}

// A species with no members ends at the first tick, so a shark that is wanted later waits in a corner.
static uint32_t waiting_shark(sim_world *world) { return add_one(world, SHARK, (vec2){30, 30}, (vec2){0, 1}); }

static void bring(sim_world *world, uint32_t handle, vec2 point) {
    animal_set_position(&world->animals, animal_row_held(&world->animals, handle), point);
}

Test(shoals, one_opens_round_a_hunter_and_closes_behind_it) {
    for (uint64_t seed = 1; seed <= 3; seed++) {
        sim_world *world = one_shoal(seed, DETAIL_FULL, SHOAL_SIZE);
        uint32_t shark = waiting_shark(world);
        run_fed(world, 4);
        uint32_t before = count_within(world, mean_position(world), 40), round_it = 0;
        bring(world, shark, mean_position(world));
        enum { SAMPLES = 6 };
        for (int sample = 0; sample < SAMPLES; sample++) {
            run_ticks(world, 20);
            round_it += count_within(world, position_of(world, shark), 40) - 1;
        }
        cr_assert_gt(count_within(world, position_of(world, shark), 150), 50, "it should still be in the shoal");
        cr_assert_lt(3 * round_it, SAMPLES * before, "%u round it, where there were %u", round_it / SAMPLES, before);
        animal_kill(world, animal_row_held(&world->animals, shark), SIM_DEATH_FISHING);
        run_fed(world, 12);
        cr_assert_gt(sim_shoal_survey_of(world).share_in_shoals, 0.8f);
        sim_destroy(world);
    }
}

Test(shoals, one_draws_tighter_when_hunters_attack) {
    float nearest[2] = {0};
    for (uint32_t run = 0; run < 6; run++) {
        sim_world *world = one_shoal(1 + run / 2, DETAIL_FULL, 250);
        uint32_t sharks[] = {waiting_shark(world), waiting_shark(world), waiting_shark(world)};
        run_fed(world, 4);
        vec2 heart = mean_position(world);
        for (uint32_t i = 0; run % 2 && i < COUNT_OF(sharks); i++) {
            bring(world, sharks[i], vec2_add_scaled(heart, vec2_from_turns((float)i / 3), 170));
            world->animals.lives[sharks[i]].satiety = 0;
        }
        run_ticks(world, ticks_of(4));
        nearest[run % 2] += sim_survey_of(world).nearest_median / 3;
        sim_destroy(world);
    }
    printf("%g under attack, %g in peace\n", nearest[1], nearest[0]);
    cr_assert_lt(nearest[1], 0.95f * nearest[0], "%g under attack, %g in peace", nearest[1], nearest[0]);
}
