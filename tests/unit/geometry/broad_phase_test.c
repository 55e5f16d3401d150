#include "server/sim/geometry/box_tree.h"
#include "server/sim/geometry/sweep.h"
#include "tests/unit/geometry/scenes.h"

#include <criterion/criterion.h>
#include <string.h>

enum { MOST_BODIES = 300, MOST_PAIRS = MOST_BODIES * MOST_BODIES / 2, SCENES = 40 };

static capsule bodies[MOST_BODIES];
static body_pair pairs[MOST_PAIRS];
static uint8_t times_found[MOST_BODIES][MOST_BODIES];

// Sizes 1:100, scattered, crowded, on a lattice where edges coincide, or all on one point.
static uint32_t make_scene(uint32_t seed) {
    random_stream random = {seed};
    uint32_t count = seed < 3 ? seed : random_below(&random, MOST_BODIES + 1);
    float reach[] = {4000, 500, 1000, 0};
    scene_fill(bodies, count, &random, rect_around((vec2){0, 0}, reach[seed % 4]), 2, 200);
    for (uint32_t i = 0; i < count && seed % 4 == 2; i++)
        bodies[i] = circle_at((vec2){roundf(bodies[i].a.x / 100) * 100, roundf(bodies[i].a.y / 100) * 100}, 50);
    memset(times_found, 0, sizeof times_found);
    return count;
}

// Returns how many of the pairs touch.
static uint32_t expect_all_pairs(uint32_t count, uint32_t seed) {
    uint32_t contacts = 0;
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t j = 0; j < count; j++) {
            bool expected = i < j && rect_meets(capsule_bounds(bodies[i]), capsule_bounds(bodies[j]));
            bool touching = i < j && exact_gap(bodies[i], bodies[j]) < 0;
            if (times_found[i][j] != expected || (touching && !expected))
                cr_assert_fail("scene %u: pair %u, %u was found %d times", seed, i, j, times_found[i][j]);
            contacts += touching;
        }
    }
    return contacts;
}

Test(sweep, finds_exactly_what_all_pairs_finds) {
    sweep *sweeper = sweep_create(MOST_BODIES);
    uint32_t contacts = 0;
    for (uint32_t seed = 0; seed < SCENES; seed++) {
        uint32_t count = make_scene(seed), found = sweep_find_pairs(sweeper, NULL, bodies, count, pairs, MOST_PAIRS);
        for (uint32_t i = 0; i < found; i++) times_found[pairs[i].first][pairs[i].second]++;
        contacts += expect_all_pairs(count, seed);
    }
    cr_assert_gt(contacts, 1000);
    sweep_destroy(sweeper);
}

Test(sweep, owes_nothing_to_earlier_calls_and_keeps_to_its_limits) {
    sweep *used = sweep_create(100), *fresh = sweep_create(MOST_BODIES);
    sweep_find_pairs(used, NULL, bodies, make_scene(4), pairs, MOST_PAIRS);
    random_stream random = {1};
    scene_fill(bodies, MOST_BODIES, &random, (rect){0, 0, 500, 500}, 2, 200);
    body_pair first[50];
    cr_assert_eq(sweep_find_pairs(used, NULL, bodies, MOST_BODIES, first, 50), 50);
    cr_assert_gt(sweep_find_pairs(fresh, NULL, bodies, 100, pairs, MOST_PAIRS), 50);
    cr_assert_arr_eq(first, pairs, sizeof first);
    sweep_destroy(used);
    sweep_destroy(fresh);
}

// One corner is so crowded that its job runs out of room.
Test(sweep, finds_the_same_in_several_jobs_on_several_threads) {
    enum { BODIES = 1700, CROWDED = 60, LIMIT = 5000 };
    static capsule many[BODIES];
    random_stream random = {7};
    scene_fill(many, BODIES, &random, (rect){0, 0, 9000, 9000}, 2, 40);
    scene_fill(many, CROWDED, &random, (rect){4000, 0, 4010, 10}, 20, 40);
    uint32_t expected = 0;
    for (uint32_t i = 0; i < BODIES; i++)
        for (uint32_t j = 0; j < i; j++) expected += rect_meets(capsule_bounds(many[i]), capsule_bounds(many[j]));
    sweep *sweeper = sweep_create(BODIES);
    thread_pool *pool = thread_pool_create(3);
    cr_assert_eq(sweep_find_pairs(sweeper, pool, many, BODIES, pairs, LIMIT), expected);
    cr_assert_eq(sweep_find_pairs(sweeper, NULL, many, BODIES, pairs + LIMIT, expected - 1), expected - 1);
    cr_assert_arr_eq(pairs, pairs + LIMIT, (expected - 1) * sizeof *pairs);
    thread_pool_destroy(pool);
    sweep_destroy(sweeper);
}

Test(box_tree, finds_exactly_what_all_pairs_finds) {
    box_tree *tree = box_tree_create(MOST_BODIES);
    uint32_t found[MOST_BODIES];
    for (uint32_t seed = 0; seed < SCENES; seed++) {
        uint32_t count = make_scene(seed);
        box_tree_rebuild(tree, bodies, count);
        for (uint32_t i = 0; i < count; i++) {
            uint32_t hits = box_tree_query(tree, capsule_bounds(bodies[i]), found, MOST_BODIES);
            for (uint32_t hit = 0; hit < hits; hit++) times_found[i][found[hit]] += i < found[hit];
        }
        expect_all_pairs(count, seed);
        cr_assert_eq(box_tree_query(tree, rect_around((vec2){0, 0}, 1e6f), found, 5), min_u(count, 5));
    }
    box_tree_destroy(tree);
}

Test(box_tree, line_of_sight_agrees_with_testing_every_shape) {
    box_tree *tree = box_tree_create(MOST_BODIES);
    uint32_t verdicts[2] = {0};
    for (uint32_t seed = 0; seed < SCENES; seed++) {
        uint32_t count = make_scene(seed);
        box_tree_rebuild(tree, bodies, count);
        random_stream random = {seed + 1000};
        for (int i = 0; i < 200; i++) {
            capsule line = scene_capsule(&random, rect_around((vec2){0, 0}, 1200), 50, 1000);
            line.radius = i % 2 ? 0.0f : 30.0f;
            double gap = exact_narrowest_gap(line, bodies, count);
            bool clear = box_tree_line_is_clear(tree, line.a, line.b, line.radius);
            if (fabs(gap) > 0.01 && clear != (gap > 0)) cr_assert_fail("scene %u, line %d: gap %g", seed, i, gap);
            verdicts[clear]++;
        }
    }
    cr_assert(verdicts[false] > 1000 && verdicts[true] > 1000);
    box_tree_destroy(tree);
}
