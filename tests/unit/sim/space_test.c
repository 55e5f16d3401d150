// The grid against an all-pairs search.
#include "tests/unit/sim/scenes.h"

#include "server/sim/geometry/narrow_phase.h"
#include "server/sim/kernels/kernel.h"
#include "server/sim/rules/life/lifecycle.h"
#include "server/sim/rules/space/detail.h"
#include "server/sim/rules/space/sort.h"
#include "server/sim/rules/steering/movement.h"

typedef enum { UNIFORM, CLUSTERED, ON_BORDERS, LAYOUT_COUNT } layout;

static vec2 laid_out(const sim_world *world, layout kind, uint32_t index, random_stream *random) {
    vec2 point = random_in_rect(random, world_area(world, 1));
    if (kind == ON_BORDERS)
        point = (vec2){64 * roundf(point.x / 64), 64 * roundf(point.y / 64) - (index % 2 ? 0.001f : 0)};
    if (kind == CLUSTERED) {
        random_stream of_cluster = random_keyed(5, 0, index / 50, 0);
        point = random_in_disc(random, random_in_rect(&of_cluster, world_area(world, 1)), 70);
    }
    return world_clamp(world, point, 0);
}

static sim_world *sea_laid_out(uint32_t fish, layout kind) {
    sim_world *world = quiet_sea(fish, 1);
    random_stream random = random_keyed(fish, kind, 0, 0);
    EACH_ANIMAL(world, row) animal_set_position(&world->animals, row, laid_out(world, kind, row, &random));
    animals_sort(world);
    return world;
}

Test(grid, finds_exactly_what_all_pairs_finds_from_far_fewer_candidates) {
    for (uint32_t run = 0; run < 2 * LAYOUT_COUNT; run++) {
        uint32_t fish = run % 2 ? 4000 : 2000, wrong = 0;
        sim_world *world = sea_laid_out(fish, run / 2);
        const animal_store *animals = &world->animals;
        uint64_t looked_at = 0;
        for (uint32_t row = 0; row < fish; row++) {
            vec2 centre = animal_position(animals, row);
            uint64_t found = 0, expected = 0;
            for (animal_walk near = animals_near(animals, centre, 60); animals_next(&near);)
                found += random_scramble(near.row + 1);
            for (uint32_t other = 0; other < fish; other++)
                if (vec2_distance_squared(animal_position(animals, other), centre) <= 3600)
                    expected += random_scramble(other + 1);
            wrong += found != expected;
            for (grid_walk walk = animals_near(animals, centre, 60).cells; grid_next(&walk);) looked_at++;
        }
        cr_expect_eq(wrong, 0);
        cr_expect_lt((double)looked_at / fish / fish, 0.05);
        sim_destroy(world);
    }
}

Test(grid, the_kernels_see_every_companion_that_all_pairs_sees) {
    for (layout kind = 0; kind < LAYOUT_COUNT; kind++) {
        sim_world *world = sea_laid_out(1000, kind);
        animal_store *animals = &world->animals;
        EACH_ANIMAL(world, row) {
            animal_set_velocity(animals, row, (vec2){1, 0});
            animals->hot.form[row].rear_sight = REAR_SIGHT_ALL;
            animals->hot.status[row].slot = SARDINE;
        }
        animals_sort(world);
        steering_rules rules = flocking_rules(world);
        static neighbour_sums sums;
        neighbourhood sea = neighbourhood_of(animals, &world->scratch.packed, &world->relations);
        world->kernel->sum_neighbours(animals, &sea, &rules, (row_range){0, 1000}, &sums);
        uint32_t wrong = 0;
        EACH_ANIMAL(world, row) {
            int32_t expected = 0;
            EACH_ANIMAL(world, other) {
                int32_t dx = (int32_t)animals->hot.x[other] - (int32_t)animals->hot.x[row],
                        dy = (int32_t)animals->hot.y[other] - (int32_t)animals->hot.y[row];
                expected += dx * dx + dy * dy < 60 * 60;
            }
            wrong += sums.centre_weight[row] != expected * AFFINITY_MOST;
        }
        cr_expect_eq(wrong, 0, "%u wrong in layout %d", wrong, kind);
        sim_destroy(world);
    }
}

Test(grid, finds_the_all_pairs_contacts_of_bodies_from_1_to_100_units) {
    sim_world *world = sea_laid_out(2000, CLUSTERED);
    const animal_store *animals = &world->animals;
    random_stream random = random_keyed(1, 0, 0, 0);
    uint32_t contacts = 0;
    for (int trial_number = 0; trial_number < 300; trial_number++) {
        capsule body = {.a = random_in_rect(&random, world_area(world, 0))};
        body.radius = random_between(&random, 1, 100);
        body.b = random_in_disc(&random, body.a, 2 * body.radius);
        uint32_t found = 0, expected = 0;
        for (grid_walk walk = grid_over(&animals->index, rect_grown(capsule_bounds(body), 1)); grid_next(&walk);)
            found += capsules_overlap(
                body, (capsule){animal_position(animals, walk.item), animal_position(animals, walk.item), 1});
        EACH_ANIMAL(world, row)
        expected += capsules_overlap(body, (capsule){animal_position(animals, row), animal_position(animals, row), 1});
        cr_assert_eq(found, expected);
        contacts += found;
    }
    cr_assert_gt(contacts, 1000);
    sim_destroy(world);
}

Test(grid, stays_true_as_animals_move_die_and_are_born) {
    sim_world *world = quiet_sea(1500, 2);
    SETTING(world, gestation_seconds) = 1;
    SETTING(world, fertility) = 5;
    fire(world, "shockwave", middle(world));
    random_stream random = random_keyed(2, 0, 0, 0);
    for (int round = 0; round < 60; round++) {
        run_ticks(world, 1 + random_below(&random, 50));
        vec2 corner = random_in_rect(&random, world_area(world, 0));
        rect area = rect_around(corner, random_between(&random, 10, 600));
        size_t expected = 0;
        EACH_ANIMAL(world, row) expected += rect_holds(area, animal_position(&world->animals, row));
        cr_assert_eq(sim_animals_in(world, area, NULL, 0), expected);

        animals_sort(world);
        const grid *index = &world->animals.index;
        uint32_t astray = 0;
        EACH_ANIMAL(world, row) {
            uint32_t cell = grid_cell(index, animal_position(&world->animals, row));
            astray += row < index->start[cell] || row >= index->start[cell + 1];
        }
        cr_assert(astray == 0 && index->start[index->cell_count] == world->animals.count.alive);
    }
    cr_assert_gt(world->totals.births, 50);
    sim_destroy(world);
}

// Scatters, crushes or kills some, adds some more, and sorts.
static void upset(sim_world *world, random_stream *random) {
    float share = square_f(random_unit(random)), spread = random_chance(random, 0.5f) ? 1 : world->size.x;
    vec2 centre = random_in_rect(random, world_area(world, 1));
    EACH_ANIMAL(world, row) {
        if (random_chance(random, 0.02f)) animal_kill(world, row, SIM_DEATH_PREDATION);
        if (random_chance(random, share))
            animal_set_position(&world->animals, row, world_clamp(world, random_in_disc(random, centre, spread), 0));
    }
    animal_add_school(world, SARDINE, centre, random_below(random, 600));
    animals_sort(world);
}

Test(grid, any_number_of_threads_sorts_alike) {
    static const uint32_t thread_counts[] = {2, 3, 7, MOST_SORT_SHARES + 4};
    for (size_t i = 0; i < COUNT_OF(thread_counts); i++) {
        sim_world *alone = quiet_sea(20000, i), *shared = quiet_sea(20000, i);
        thread_pool *pool = thread_pool_create(thread_counts[i]);
        cr_assert(sim_use_engine(shared, &(sim_engine){.pool = pool}, NULL));
        random_stream random = random_keyed(i, 0, 0, 0), same = random;
        const grid *index = &alone->animals.index;
        for (int round = 0; round < 12; round++) {
            upset(alone, &random);
            upset(shared, &same);
            cr_assert_eq(sim_hash(shared), sim_hash(alone));
            cr_assert_arr_eq(shared->animals.index.start, index->start, (index->cell_count + 1) * sizeof(uint32_t));
        }
        sim_destroy(alone);
        sim_destroy(shared);
        thread_pool_destroy(pool);
    }
}

Test(grid, marked_runs_cover_exactly_the_marked_cells) {
    random_stream random = random_keyed(1, 0, 0, 0);
    for (int trial_number = 0; trial_number < 500; trial_number++) {
        uint8_t map[108], bits = (uint8_t)random_bits(&random), value = 0;
        for (size_t cell = 0; cell < sizeof map; cell++)
            map[cell] = value = random_chance(&random, 0.8f) ? value : (uint8_t)(1 << random_below(&random, 9));
        cell_span within = {.first = random_below(&random, 50)};
        within.end = within.first + random_below(&random, 51);
        cell_span expected = {within.first, 0}, found = grid_marked_run(map, bits, within);
        while (expected.first < within.end && !(map[expected.first] & bits)) expected.first++;
        for (expected.end = expected.first; expected.end < within.end && (map[expected.end] & bits);) expected.end++;
        cr_assert(found.first == expected.first && found.end == expected.end);
    }
}

Test(crush, all_on_one_point_disperse_with_no_nan) {
    sim_world *world = quiet_sea(3000, 1);
    vec2 point = scenery_open_water_near(&world->scenery, middle(world), true);
    EACH_ANIMAL(world, row) {
        animal_set_position(&world->animals, row, point);
        animal_set_velocity(&world->animals, row, (vec2){1, 0});
    }
    run_ticks(world, 600);
    assert_sound(world);
    sim_survey survey = sim_survey_of(world);
    cr_assert(survey.nearest_median > 10 && survey.crowded_share < 0.1f, "%g %g", survey.nearest_median,
              survey.crowded_share);
    sim_destroy(world);
}

Test(detail, tiers_follow_the_distance_from_a_viewer_with_no_seam) {
    sim_world *world = quiet_sea(10000, 1);
    apply(world, (sim_input){.kind = SIM_INPUT_OVERLOAD, .amount = 1});
    apply(world, (sim_input){.kind = SIM_INPUT_FOCUS, .position = {500, 500}, .size = 400});
    run_ticks(world, 80);
    cr_assert(sim_summarise(world).tiered);
    cr_assert_eq(sim_water_at(world, (vec2){800, 500}).detail_tier, 0);
    cr_assert_eq(sim_water_at(world, (vec2){1600, 500}).detail_tier, 1);
    cr_assert_eq(sim_water_at(world, (vec2){6000, 3000}).detail_tier, 2);
    for (int x = 0; x < 6000; x += 10)
        cr_assert_lt(fabsf(detail_coarseness(world, (vec2){x + 10, 500}) - detail_coarseness(world, (vec2){x, 500})),
                     0.03f);
    sim_destroy(world);
}
