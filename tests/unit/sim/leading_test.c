// A visitor leads a school.
#include "tests/unit/sim/scenes.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_FOLLOWERS = 512, SCHOOL_RADIUS = 80, LEAST_SCHOOL = 12 };

typedef struct {
    sim_world *world;
    uint32_t leader, followers[MOST_FOLLOWERS], count; // handles
    uint64_t ids[MOST_FOLLOWERS];
} school;

// The first fish, from some row on, that is in a school of its own kind.
static school lead_a_school(uint64_t seed, int detail) {
    school led = {.world = quiet_sea(4000, seed)};
    SETTING(led.world, detail) = (float)detail;
    run_ticks(led.world, 900);
    const animal_store *animals = &led.world->animals;
    for (uint32_t row = animals->count.rows / 3; led.count < LEAST_SCHOOL; row++) {
        cr_assert_lt(row, animals->count.sorted);
        if (!animal_is_alive(animals, row) || animal_hunts(animals, row)) continue;
        led.leader = animals->hot.handle[row];
        led.count = 0;
        for (animal_walk near = animals_near(animals, animal_position(animals, row), SCHOOL_RADIUS);
             animals_next(&near);) {
            if (near.row == row || animals->hot.status[near.row].slot != animals->hot.status[row].slot) continue;
            led.ids[led.count] = animal_life(animals, near.row)->id;
            led.followers[led.count++] = animals->hot.handle[near.row];
        }
    }
    apply(led.world, (sim_input){.kind = SIM_INPUT_LEAD,
                                 .position = position_of(led.world, led.leader),
                                 .subject = animals->lives[led.leader].id});
    return led;
}

static int by_value(const void *a, const void *b) {
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

// Of the first followers that still live, the distance from the leader within which that share of them are.
static float distance_of_share(const school *led, float share) {
    float distances[MOST_FOLLOWERS];
    uint32_t living = 0;
    for (uint32_t i = 0; i < led->count; i++)
        if (animal_row_if_same(&led->world->animals, led->followers[i], led->ids[i]) != NONE)
            distances[living++] =
                vec2_distance(position_of(led->world, led->followers[i]), position_of(led->world, led->leader));
    cr_assert_gt(living, 0);
    qsort(distances, living, sizeof *distances, by_value);
    return distances[(uint32_t)(share * (float)living)];
}

// As the page does: a steer and a view several times a second. False once the leader has been eaten.
static bool steer_for(school *led, uint32_t ticks, sim_input steering, float *travelled) {
    for (uint32_t tick = 0; tick < ticks; tick += 10) {
        if (!sim_is_leading(led->world, 0)) return false;
        vec2 from = position_of(led->world, led->leader);
        apply(led->world, steering);
        apply(led->world, (sim_input){.kind = SIM_INPUT_FOCUS, .position = from, .size = 400});
        run_ticks(led->world, 10);
        if (sim_is_leading(led->world, 0)) *travelled += vec2_distance(from, position_of(led->world, led->leader));
    }
    return sim_is_leading(led->world, 0);
}

Test(leading, a_school_is_still_round_its_leader_after_20_seconds_of_steering) {
    uint32_t trials = 0, whole = 0;
    float sum_of_medians = 0;
    for (uint64_t seed = 1; seed <= 12; seed++) {
        school led = lead_a_school(seed, seed % 2 ? DETAIL_FULL : DETAIL_TIERED);
        float inward = position_of(led.world, led.leader).x < middle(led.world).x ? 1 : -1, travelled = 0;
        const vec2 legs[] = {{inward, 0}, {0, 1}, {-inward, 0}, {inward, 0}}; // two corners, and straight back
        bool lives = true;
        for (size_t leg = 0; lives && leg < COUNT_OF(legs); leg++)
            lives = steer_for(&led, 300, (sim_input){.kind = SIM_INPUT_STEER, .position = legs[leg]}, &travelled);
        if (lives) {
            trials++;
            float median = distance_of_share(&led, 0.5f), most = distance_of_share(&led, 0.8f);
            printf("%u %s followers after %.0f units: half within %.0f, four fifths within %.0f\n", led.count,
                   led.world->species[led.world->leaders.items[0].slot].name, travelled, median, most);
            sum_of_medians += median;
            whole += most < FOLLOWING_RANGE;
            cr_expect(median < FOLLOWING_RANGE && travelled > 1000, "seed %d", (int)seed);
        }
        sim_destroy(led.world);
    }
    cr_assert_geq(trials, 9);
    // In a great shoal hundreds more join on the way, and can crowd some of the first out of range.
    cr_assert_geq(whole, trials - 1);
    cr_assert_lt(sum_of_medians / (float)trials, 100);
}

Test(leading, a_leader_swims_to_the_place_that_it_is_sent_to) {
    for (uint64_t seed = 1; seed <= 4; seed++) {
        school led = lead_a_school(seed, DETAIL_FULL);
        vec2 start = position_of(led.world, led.leader);
        vec2 goal = vec2_add(start, vec2_with_length(vec2_sub(middle(led.world), start), 450));
        goal = scenery_open_water_near(&led.world->scenery, goal, true);
        float nearest = INFINITY, travelled = 0;
        for (int i = 0;
             i < 40 && steer_for(&led, 20, (sim_input){.kind = SIM_INPUT_STEER_TO, .position = goal}, &travelled) &&
             nearest > 70;
             i++)
            nearest = min_f(nearest, vec2_distance(position_of(led.world, led.leader), goal));
        cr_expect_leq(nearest, 70, "seed %d came within %g", (int)seed, nearest);
        sim_destroy(led.world);
    }
}
