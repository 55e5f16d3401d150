// A tiered world saves work by rounds, and nothing that it promises suffers.
#include "server/sim/rules/biology/biology.h"
#include "server/sim/rules/life/lifecycle.h"
#include "server/sim/rules/objects/placement.h"
#include "server/sim/rules/steering/reaction.h"
#include "server/sim/saves/soundness.h"
#include "tests/unit/sim/scenes.h"

#include <stdlib.h>

static void look_at(sim_world *world, vec2 point, float radius) {
    apply(world, (sim_input){.kind = SIM_INPUT_FOCUS, .position = point, .size = radius});
}

// Leaves the world at the end of a round.
static void go_to_tiers(sim_world *world) {
    set_setting(world, "sim.detail", DETAIL_TIERED);
    do sim_step(world);
    while (world->round.beat != ROUND_TICKS - 1);
}

static size_t show_all(const sim_world *world, sim_animal *shown) {
    return sim_animals_in(world, world_area(world, 0), shown, world->animals.capacity);
}

Test(rounds, a_watched_fish_moves_on_every_tick_and_a_far_one_as_far_in_one) {
    sim_world *world = bare_sea(1);
    uint32_t fish[] = {add_one(world, SARDINE, (vec2){300, 400}, (vec2){1, 0}),
                       add_one(world, SARDINE, (vec2){1800, 400}, (vec2){1, 0}),
                       add_one(world, SARDINE, (vec2){1800, 1150}, (vec2){1, 0})};
    look_at(world, (vec2){300, 400}, 100);
    go_to_tiers(world);
    uint32_t moves[3] = {0};
    float gone[3] = {0}, due[3] = {0};
    for (int tick = 0; tick < 40 * ROUND_TICKS; tick++) {
        vec2 before[3];
        for (int i = 0; i < 3; i++) before[i] = position_of(world, fish[i]);
        sim_step(world);
        for (int i = 0; i < 3; i++) {
            float step = vec2_distance(before[i], position_of(world, fish[i]));
            moves[i] += step > 0;
            gone[i] += step;
            due[i] += vec2_length(animal_velocity(&world->animals, animal_row_held(&world->animals, fish[i])));
        }
    }
    cr_assert(moves[0] == 40 * ROUND_TICKS && moves[1] == 40 && moves[2] == 40);
    for (int i = 0; i < 3; i++) cr_assert_float_eq(gone[i] / due[i], 1, 0.02);
    sim_destroy(world);
}

Test(rounds, viewers_see_far_fish_swim_without_jumps) {
    sim_world *world = quiet_sea(4000, 1);
    look_at(world, (vec2){300, 300}, 200);
    run_ticks(world, 120);
    go_to_tiers(world);
    enum { MOST_IDS = 8000 };
    static sim_animal shown[MOST_IDS], before[MOST_IDS];
    uint32_t steps = 0, jumps = 0;
    for (int tick = 0; tick < 200; tick++) {
        sim_step(world);
        for (sim_animal *now = shown, *end = shown + show_all(world, shown); now < end; now++) {
            const sim_animal *then = &before[now->id];
            vec2 expected = vec2_add(then->position, then->velocity);
            steps += then->id == now->id;
            jumps += then->id == now->id && vec2_distance(expected, now->position) > 0.75f * vec2_length(now->velocity);
            before[now->id] = *now;
        }
    }
    cr_assert(steps > 700000 && jumps < steps / 50, "%u jumps in %u steps", jumps, steps);
    sim_destroy(world);
}

Test(rounds, sprinters_are_found_by_every_search_and_never_shown_in_a_rock) {
    sim_world *world = quiet_sea(3000, 2);
    look_at(world, (vec2){600, 600}, 300);
    go_to_tiers(world);
    sim_animal *shown = memory_zeroed(world->animals.capacity, sizeof *shown);
    random_stream random = random_keyed(2, 0, 0, 0);
    for (int tick = 0; tick < 60; tick++) {
        EACH_ANIMAL(world, row) reaction_startle(world, row, vec2_scale(random_direction(&random), SIM_TOP_SPEED));
        sim_step(world);
        size_t count = show_all(world, shown);
        cr_assert_eq(count, world->animals.count.alive);
        uint32_t buried = 0;
        for (size_t i = 0; i < count; i++) buried += scenery_blocks(&world->scenery, shown[i].position, 0, false);
        cr_assert_eq(buried, 0);
        for (int search = 0; search < 20; search++) {
            vec2 centre = random_in_rect(&random, world_area(world, 0));
            uint32_t in_view = 0, found = 0;
            for (size_t i = 0; i < count; i++) in_view += rect_holds(rect_around(centre, 200), shown[i].position);
            cr_assert_eq(sim_animals_in(world, rect_around(centre, 200), NULL, 0), in_view);
            for (animal_walk near = animals_near(&world->animals, centre, 200); animals_next(&near);) found++;
            cr_assert_eq(found, count_within(world, centre, 200));
        }
    }
    free(shown);
    sim_destroy(world);
}

Test(rounds, no_stride_or_sprint_passes_the_thinnest_net) {
    for (int run = 0; run < 32; run++) {
        bool watched = run % 2;
        sim_world *world = bare_sea(1);
        float net = middle(world).x + (float)run * ANIMAL_CELL_SIZE / 32; // at every place in a cell
        // One that starts full catches nothing, and so is never hauled away.
        object_add(world, SIM_OBJECT_NET, (capsule){{net, -10}, {net, world->size.y + 10}, 1})->level = 1;
        objects_settle(world);
        SETTING(world, obstacles) = 0;
        animal_add_school(world, SARDINE, from_middle(world, -400, 0), 200);
        look_at(world, middle(world), watched ? 2000 : 0);
        go_to_tiers(world);
        random_stream random = random_keyed(run, 0, 0, 0);
        uint32_t touches = 0, through = 0;
        for (int tick = 0; tick < 300; tick++) {
            // They back off now and then, so that they come at it from every distance.
            float way = tick % 32 < 8 ? -1 : 1;
            EACH_ANIMAL(world, row) {
                vec2 velocity = {way * random_between(&random, 6, 20), 0};
                velocity.y = random_between(&random, -4, 4);
                reaction_startle(world, row, velocity);
            }
            sim_step(world);
            EACH_ANIMAL(world, row) {
                through += world->animals.hot.x[row] >= net;
                touches += world->animals.hot.x[row] > net - 5;
            }
        }
        cr_assert(through == 0 && touches > 5000, "%u through, %u touching", through, touches);
        sim_destroy(world);
    }
}

Test(rounds, every_animal_ages_alike_however_the_mode_flips) {
    sim_world *world = bare_sea(1);
    animal_add_school(world, SARDINE, middle(world), 2 * BIOLOGY_PERIOD);
    SETTING(world, metabolism) = 0;
    set_gauges(world, 80, 100); // the lean would age more slowly
    EACH_ANIMAL(world, row) animal_life(&world->animals, row)->age = 0;
    random_stream random = random_keyed(3, 0, 0, 0);
    uint32_t in_rounds = 0, ticks = 10 * BIOLOGY_PERIOD;
    for (uint32_t tick = 0; tick < ticks; tick++) {
        bool tiered = tick < ticks - ROUND_TICKS && random_chance(&random, 0.5f);
        set_setting(world, "sim.detail", tiered ? DETAIL_TIERED : DETAIL_FULL);
        sim_step(world);
        in_rounds += world->round.under_way;
    }
    cr_assert(in_rounds > ticks / 4 && in_rounds < 3 * ticks / 4 && world->animals.count.alive == 2 * BIOLOGY_PERIOD);
    EACH_ANIMAL(world, row)
    cr_assert_float_eq(animal_life(&world->animals, row)->age, (float)ticks / SIM_TICKS_PER_SECOND, 0.01);
    sim_destroy(world);
}

Test(rounds, a_large_sea_shares_its_turns_between_two_beats_and_nobody_gains_or_loses_one) {
    sim_world *world = quiet_sea(LARGE_SEA_FISH, 1);
    go_to_tiers(world);
    const uint32_t handles = world->animals.count.handles;
    life *before = memory_zeroed(handles, sizeof *before);
    memcpy(before, world->animals.lives, handles * sizeof *before);
    uint32_t *turns = memory_zeroed(handles, sizeof *turns), by_beat[ROUND_TICKS] = {0};
    for (int tick = 0; tick < BIOLOGY_PERIOD; tick++) {
        sim_step(world);
        for (uint32_t handle = 0; handle < handles; handle++) {
            const life *now = &world->animals.lives[handle];
            if (now->id != before[handle].id || now->age == before[handle].age) continue;
            before[handle].age = now->age;
            turns[handle]++;
            by_beat[world->round.beat]++;
        }
    }
    uint32_t astray = 0;
    for (uint32_t handle = 0; handle < handles; handle++)
        astray += animal_row_if_same(&world->animals, handle, before[handle].id) != NONE && turns[handle] != 1;
    cr_assert_eq(astray, 0);
    cr_assert_float_eq((double)by_beat[BEAT_SORT] / handles, 0.5, 0.01);
    cr_assert_float_eq((double)by_beat[BEAT_HUNT] / handles, 0.5, 0.01);
    free(before);
    free(turns);
    sim_destroy(world);
}

Test(rounds, a_large_sea_that_is_saved_between_those_beats_goes_on_alike_on_more_threads) {
    sim_world *world = quiet_sea(LARGE_SEA_FISH, 2);
    go_to_tiers(world);
    sim_step(world);
    sim_world *resumed = copy_of(world);
    sim_engine three = {.pool = thread_pool_create(3)};
    cr_assert(sim_use_engine(resumed, &three, NULL));
    run_ticks(world, 2 * ROUND_TICKS + 1);
    run_ticks(resumed, 2 * ROUND_TICKS + 1);
    cr_assert_eq(sim_hash(resumed), sim_hash(world));
    failure why;
    cr_assert(world_is_sound(world, &why), "%s", why.message);
    sim_destroy(resumed);
    thread_pool_destroy(three.pool);
    sim_destroy(world);
}

Test(rounds, full_fish_nibble_at_treats_unwatched) {
    sim_world *world = bare_sea(1);
    animal_add_school(world, SARDINE, middle(world), 100);
    SETTING(world, metabolism) = 0;
    go_to_tiers(world);
    apply(world, (sim_input){.kind = SIM_INPUT_FEED, .position = middle(world), .amount = 100});
    for (int tick = 0; tick < 300; tick++) {
        set_gauges(world, 100, 100);
        sim_step(world);
    }
    cr_assert_gt(world->totals.meals, 30);
    sim_destroy(world);
}

// No sort comes between such a restore and the next move.
Test(rounds, a_damaged_save_from_mid_round_is_refused_or_harmless) {
    sim_world *world = quiet_sea(3000, 1);
    look_at(world, middle(world), 300);
    go_to_tiers(world);
    sim_step(world);
    EACH_ANIMAL(world, row) world->animals.hot.x[row] = world->size.x - world->animals.hot.x[row];
    sim_world *mirrored = copy_of(world);
    run_ticks(mirrored, 2 * ROUND_TICKS);
    failure why;
    cr_assert(world_is_sound(mirrored, &why), "%s", why.message);

    world->round.cells[world->animals.hot.cell[0]] = CELL_WATCHED | CELL_STRIDES_LATE;
    cr_assert_not(world_is_sound(world, &why));
    sim_destroy(mirrored);
    sim_destroy(world);
}

Test(rounds, a_watched_school_is_as_orderly_as_at_full_detail) {
    // A few great shoals make one moment a poor sample.
    enum { STRETCHES = 10 };
    sim_survey surveys[2] = {0};
    for (int tiered = 0; tiered < 2; tiered++) {
        sim_world *world = quiet_sea(3000, 4);
        if (tiered) go_to_tiers(world);
        for (int stretch = 0; stretch < STRETCHES; stretch++) {
            look_at(world, middle(world), world->size.x);
            run_ticks(world, 200);
            sim_survey now = sim_survey_of(world);
            surveys[tiered].nearest_median += now.nearest_median / STRETCHES;
            surveys[tiered].polarisation += now.polarisation / STRETCHES;
            surveys[tiered].crowded_share += now.crowded_share / STRETCHES;
        }
        sim_destroy(world);
    }
    cr_assert_float_eq(surveys[1].nearest_median, surveys[0].nearest_median, 1.5);
    cr_assert_float_eq(surveys[1].polarisation, surveys[0].polarisation, 0.05);
    cr_assert_lt(surveys[1].crowded_share, 0.05);
}

Test(rounds, an_unwatched_sea_hunts_and_eats_as_at_full_detail) {
    double kills[2], meals[2];
    for (int tiered = 0; tiered < 2; tiered++) {
        sim_world *world = quiet_sea(6000, 5);
        if (tiered) go_to_tiers(world);
        run_ticks(world, 3000);
        assert_sound(world);
        kills[tiered] = (double)world->totals.prey_deaths[SIM_DEATH_PREDATION];
        meals[tiered] = (double)world->totals.meals;
        sim_destroy(world);
    }
    cr_assert_float_eq(kills[1] / kills[0], 1, 0.3, "%g kills against %g", kills[1], kills[0]);
    cr_assert_float_eq(meals[1] / meals[0], 1, 0.3, "%g meals against %g", meals[1], meals[0]);
}
