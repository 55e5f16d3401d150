#include "common/memory.h"
#include "server/sim/geometry/solver.h"
#include "server/sim/geometry/sweep.h"
#include "tests/unit/geometry/scenes.h"

#include <criterion/criterion.h>

static capsule moved(capsule shape, vec2 direction, float distance) {
    return capsule_seen_from(shape, vec2_scale(direction, -distance));
}

// The depth must be enough along the normal, and no direction may do with less.
static void expect_shortest_way_apart(capsule first, capsule second, contact found) {
    bool right = fabsf(vec2_length(found.normal) - 1) < 1e-3f &&
                 fabs(exact_gap(first, moved(second, found.normal, found.depth))) < 0.02 &&
                 exact_gap(first, circle_at(found.point, 0)) < found.depth;
    for (int turn = 0; turn < 16 && found.depth > 0.1f; turn++) {
        vec2 direction = vec2_with_length(vec2_from_turns((float)turn / 16), 1);
        right &= exact_gap(first, moved(second, direction, found.depth - 0.05f)) < 0;
    }
    if (!right) cr_assert_fail("depth %g along %g, %g", found.depth, found.normal.x, found.normal.y);
}

Test(narrow_phase, gives_the_shortest_way_apart) {
    random_stream random = {1};
    int contacts = 0;
    for (int i = 0; i < 20000; i++) {
        capsule pair[2];
        scene_fill(pair, 2, &random, (rect){19800, 11000, 20000, 11200}, 2, 200);
        double gap = exact_gap(pair[0], pair[1]);
        contact found;
        bool touching = contact_between(pair[0], pair[1], &found);
        if (touching != capsules_overlap(pair[0], pair[1]) || (fabs(gap) > 0.001 && touching != (gap < 0)))
            cr_assert_fail("pair %d: gap %g", i, gap);
        if (touching) expect_shortest_way_apart(pair[0], pair[1], found);
        contacts += touching;
    }
    cr_assert_gt(contacts, 5000);
}

Test(narrow_phase, is_defined_where_spines_meet) {
    capsule bar = {{0, 0}, {100, 0}, 5}, dot = circle_at((vec2){50, 0}, 3);
    capsule cases[][2] = {
        {dot, dot}, {bar, bar}, {bar, dot}, {dot, bar}, {bar, {{100, 0}, {200, 0}, 5}}, {bar, {{50, 0}, {50, 80}, 1}}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        contact found;
        cr_assert(contact_between(cases[i][0], cases[i][1], &found));
        expect_shortest_way_apart(cases[i][0], cases[i][1], found);
    }
}

Test(narrow_phase, puts_the_point_in_the_middle_of_the_overlap) {
    contact found;
    cr_assert(contact_between(circle_at((vec2){10, 7}, 5), circle_at((vec2){18, 7}, 4), &found));
    cr_assert(found.point.x == 14.5f && found.point.y == 7 && found.normal.x == 1 && found.depth == 1);
}

enum { MOST_BODIES = 80, MOST_PAIRS = MOST_BODIES * MOST_BODIES / 2 };

static contact_summary solve(capsule *shapes, const float *inverse_masses, uint32_t count) {
    static body_pair pairs[MOST_PAIRS];
    sweep *sweeper = sweep_create(count);
    contact_solver *solver = contact_solver_create(count, MOST_PAIRS);
    uint32_t pair_count = sweep_find_pairs(sweeper, NULL, shapes, count, pairs, MOST_PAIRS);
    contact_summary summary =
        contact_solver_run(solver, (contact_problem){shapes, inverse_masses, count, pairs, pair_count, 8});
    contact_solver_destroy(solver);
    sweep_destroy(sweeper);
    return summary;
}

Test(solver, moves_the_lighter_body_further) {
    capsule shapes[] = {circle_at((vec2){0, 0}, 10), circle_at((vec2){12, 0}, 10)};
    solve(shapes, (float[]){1, 3}, 2);
    cr_assert(shapes[0].a.x == -2 && shapes[1].a.x == 18 && shapes[1].b.x == 18);
}

Test(solver, a_fixed_body_stays_and_joins_no_islands) {
    capsule shapes[] = {{{0, 0}, {500, 0}, 10},         circle_at((vec2){50, 15}, 10),   circle_at((vec2){50, 30}, 10),
                        circle_at((vec2){400, 15}, 10), circle_at((vec2){200, 200}, 10), circle_at((vec2){0, 0}, 20)};
    contact_summary summary = solve(shapes, (float[]){0, 1, 1, 1, 1, 0}, COUNT_OF(shapes));
    cr_assert(summary.contacts == 3 && summary.islands == 2);
    cr_assert(shapes[0].a.y == 0 && shapes[5].a.y == 0 && shapes[4].a.y == 200);
    cr_assert_float_eq(shapes[1].a.y, 20, 0.001);
    cr_assert_float_eq(shapes[2].a.y, 40, 0.1);
}

Test(solver, a_heap_comes_apart_even_from_one_point) {
    for (uint32_t seed = 0; seed < 10; seed++) {
        random_stream random = {seed};
        capsule shapes[MOST_BODIES];
        float inverse_masses[MOST_BODIES];
        scene_fill(shapes, MOST_BODIES, &random, rect_around((vec2){0, 0}, 40.0f * (float)seed), 5, 50);
        for (int i = 0; i < MOST_BODIES; i++) inverse_masses[i] = 1 / square_f(shapes[i].radius);
        cr_assert_gt(solve(shapes, inverse_masses, MOST_BODIES).contacts, 10);
        for (int tick = 0; tick < 60; tick++) solve(shapes, inverse_masses, MOST_BODIES);
        for (uint32_t i = 1; i < MOST_BODIES; i++) {
            double gap = exact_narrowest_gap(shapes[i], shapes, i);
            cr_assert(isfinite(shapes[i].a.x + shapes[i].a.y) && gap > -0.5, "seed %u: gap %g", seed, gap);
        }
    }
}
