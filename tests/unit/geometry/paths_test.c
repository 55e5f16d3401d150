#include "server/sim/geometry/navigator.h"
#include "tests/unit/geometry/scenes.h"
#include "tests/unit/geometry/shortest_path.h"

#include <criterion/criterion.h>
#include <stdio.h>

#define CLEARANCE 20.0f

static const rect sea = {0, 0, 20000, 11250};

static navigator *navigator_among(rect area, const capsule *rocks, uint32_t count) {
    navigator *planner = navigator_create(area, CLEARANCE, count + 1);
    navigator_restore(planner, (navigator_state){.in_use = rocks, .in_use_count = count});
    return planner;
}

typedef struct {
    path_outcome outcome;
    double length, narrowest_gap;
} journey;

// Follows paths to the goal, planning again where one is cut short.
static journey travel(navigator *planner, vec2 from, vec2 to, const capsule *rocks, uint32_t count) {
    journey trip = {.narrowest_gap = INFINITY};
    for (int plans = 0; vec2_distance(from, to) > 0; plans++) {
        if (plans == 20) cr_assert_fail("the paths lead nowhere");
        path way;
        trip.outcome = navigator_plan(planner, from, to, &way);
        for (uint32_t i = 0; i < way.count; from = way.points[i++]) {
            if (!navigator_leg_is_open(planner, from, way.points[i])) cr_assert_fail("a fresh leg is not open");
            trip.length += vec2_distance(from, way.points[i]);
            double gap = exact_narrowest_gap((capsule){from, way.points[i], 0}, rocks, count);
            bool hop = (i == 0 || i + 1 == way.count) && vec2_distance(from, way.points[i]) < 200;
            if (!hop && gap < CLEARANCE - 0.01) cr_assert_fail("a leg passes within %g", gap);
            trip.narrowest_gap = fmin(trip.narrowest_gap, gap);
        }
        if (trip.outcome != PATH_FOUND) break;
    }
    return trip;
}

static vec2 open_water(random_stream *random, rect area, float margin, const capsule *rocks, uint32_t count) {
    for (;;) {
        vec2 point = random_in_rect(random, area);
        if (exact_narrowest_gap(circle_at(point, margin), rocks, count) > 0) return point;
    }
}

Test(paths, average_within_5_percent_of_the_shortest_path) {
    enum { ROCKS = 40, REEFS = 60, TRIPS = 10 };
    double total = 0, worst = 0;
    int compared = 0, missed = 0;
    for (uint32_t seed = 0; seed < REEFS; seed++) {
        random_stream random = {seed};
        capsule rocks[ROCKS];
        rect reef = {8000, sea.bottom - 2400, 11000, sea.bottom};
        scene_fill(rocks, ROCKS, &random, reef, 10, seed % 2 ? 600 : 200);
        navigator *planner = navigator_among(sea, rocks, ROCKS);
        path_graph *graph = path_graph_create(rocks, ROCKS, CLEARANCE, sea);
        for (int trips = 0; trips < TRIPS;) {
            vec2 from = open_water(&random, reef, CLEARANCE, rocks, ROCKS);
            vec2 to = open_water(&random, reef, CLEARANCE, rocks, ROCKS);
            // Straight lines would flatter the average.
            if (exact_narrowest_gap((capsule){from, to, 0}, rocks, ROCKS) > 0) continue;
            trips++;
            journey trip = travel(planner, from, to, rocks, ROCKS);
            double shortest = path_graph_shortest(graph, from, to);
            missed += trip.outcome != PATH_FOUND && isfinite(shortest);
            if (trip.outcome != PATH_FOUND) continue;
            cr_assert_gt(trip.narrowest_gap, 0, "seed %u", seed);
            cr_assert_gt(trip.length / shortest, 0.995, "seed %u: the reference is not the shortest", seed);
            total += trip.length / shortest;
            worst = fmax(worst, trip.length / shortest);
            compared++;
        }
        path_graph_destroy(graph);
        navigator_destroy(planner);
    }
    printf("%d paths: %.3f times the shortest on average, %.2f at worst; %d more were missed\n", compared,
           total / compared, worst, missed);
    cr_assert_lt(total / compared, 1.05);
    cr_assert_lt(missed, REEFS * TRIPS / 20);
}

Test(paths, never_cross_an_obstacle_in_a_sea_of_any_size) {
    static capsule rocks[1000];
    const struct {
        rect area;
        uint32_t rocks;
        float largest;
    } seas[] = {{{0, 0, 894, 503}, 6, 60}, {sea, 1000, 300}, {{0, 0, 89443, 50312}, 1000, 600}};
    for (uint32_t i = 0; i < 3; i++) {
        random_stream random = {i};
        scene_fill(rocks, seas[i].rocks, &random, seas[i].area, 10, seas[i].largest);
        navigator *planner = navigator_among(seas[i].area, rocks, seas[i].rocks);
        int arrivals = 0;
        for (int trips = 0; trips < 300; trips++) {
            vec2 from = open_water(&random, seas[i].area, 0, rocks, seas[i].rocks);
            vec2 to = random_in_disc(&random, from, min_f(2500, seas[i].area.bottom / 2));
            journey trip = travel(planner, from, to, rocks, seas[i].rocks);
            cr_assert_gt(trip.narrowest_gap, -0.01, "sea %u, trip %d", i, trips);
            arrivals += trip.outcome == PATH_FOUND;
        }
        cr_assert_gt(arrivals, 100, "sea %u", i);
        navigator_destroy(planner);
    }
}

// The first three make a U that opens to the left, and the fourth shuts it.
static const capsule pen[] = {{{4000, 4000}, {5500, 4000}, 60},
                              {{5500, 4000}, {5500, 5000}, 60},
                              {{5500, 5000}, {4000, 5000}, 60},
                              {{4000, 5000}, {4000, 4000}, 60}};

Test(paths, leave_a_u_shaped_reef_even_from_against_its_wall) {
    navigator *planner = navigator_among(sea, pen, 3);
    path_graph *graph = path_graph_create(pen, 3, CLEARANCE, sea);
    vec2 beyond = {5700, 4500};
    double shortest = path_graph_shortest(graph, (vec2){5400, 4500}, beyond);
    for (int x = 5400; x < 5440; x += 13) {
        journey trip = travel(planner, (vec2){(float)x, 4500}, beyond, pen, 3);
        cr_assert(trip.outcome == PATH_FOUND && trip.narrowest_gap > 0);
        cr_assert_float_eq(trip.length / shortest, 1, 0.05);
    }
    path_graph_destroy(graph);
    navigator_destroy(planner);
}

Test(paths, say_when_there_is_none) {
    navigator *planner = navigator_among(sea, pen, 4);
    vec2 inside = {5000, 4500}, outside = {7000, 4500};
    path way;
    cr_assert_eq(navigator_plan(planner, inside, outside, &way), PATH_NONE);
    cr_assert_neq(navigator_plan(planner, outside, inside, &way), PATH_FOUND);
    cr_assert_eq(navigator_plan(planner, outside, pen[0].a, &way), PATH_NONE);
    cr_assert_eq(navigator_plan(planner, outside, (vec2){-5, 100}, &way), PATH_NONE);
    cr_assert_eq(navigator_plan(planner, (vec2){NAN, 0}, outside, &way), PATH_NONE);
    cr_assert_eq(way.count, 0);
    navigator_destroy(planner);
}

Test(paths, change_when_a_rock_is_dropped_and_the_old_map_answers_meanwhile) {
    capsule rocks[] = {pen[0], pen[1], pen[2], circle_at((vec2){9000, 4500}, 400)};
    navigator *planner = navigator_among(sea, rocks, 3);
    vec2 from = {8000, 4500}, to = {10000, 4500};
    cr_assert_not(navigator_update(planner, rocks, 3));
    int slices = 1;
    for (; !navigator_update(planner, rocks, 4); slices++)
        cr_assert_eq(travel(planner, from, to, rocks, 3).length, 2000);
    cr_assert(slices > 2 && slices < 60, "%d slices", slices);
    cr_assert_not(navigator_leg_is_open(planner, from, to));
    journey trip = travel(planner, from, to, rocks, 4);
    cr_assert(trip.outcome == PATH_FOUND && trip.narrowest_gap > CLEARANCE - 0.01);
    navigator_destroy(planner);
}

Test(paths, a_restored_navigator_continues_bit_for_bit) {
    enum { ROCKS = 60 };
    random_stream random = {7};
    capsule rocks[ROCKS];
    rect area = {0, 0, 4000, 2250};
    scene_fill(rocks, ROCKS, &random, area, 10, 150);
    navigator *original = navigator_among(area, rocks, ROCKS), *copy = navigator_among(area, rocks, ROCKS);
    int takeovers = 0, restored_midway = 0;
    for (int tick = 0; tick < 400; tick++) {
        if (random_chance(&random, 0.05f)) rocks[tick % ROCKS] = scene_capsule(&random, area, 10, 150);
        bool changed = navigator_update(original, rocks, ROCKS);
        cr_assert_eq(navigator_update(copy, rocks, ROCKS), changed);
        takeovers += changed;
        if (tick % 23 == 0) {
            navigator_destroy(copy);
            copy = navigator_create(area, CLEARANCE, ROCKS + 1);
            navigator_restore(copy, navigator_save(original));
            restored_midway += navigator_save(copy).slices_done > 0;
        }
        vec2 from = random_in_rect(&random, area);
        vec2 to = random_in_rect(&random, area);
        path expected, found;
        cr_assert_eq(navigator_plan(original, from, to, &expected), navigator_plan(copy, from, to, &found));
        cr_assert_arr_eq(&expected, &found, sizeof found);
    }
    cr_assert(takeovers > 3 && restored_midway > 3);
    navigator_destroy(original);
    navigator_destroy(copy);
}

Test(paths, stay_safe_when_the_map_runs_out_of_nodes) {
    enum { WALLS = 8 };
    capsule walls[WALLS];
    for (int i = 0; i < WALLS; i++) {
        float y = 1200.0f * (float)(i + 1), x = i % 2 ? 2000 : 0;
        walls[i] = (capsule){{x, y}, {x + 18000, y + 300}, 10};
    }
    navigator *planner = navigator_among(sea, walls, WALLS);
    journey trip = travel(planner, (vec2){10000, 500}, (vec2){10000, 4400}, walls, WALLS);
    cr_assert(trip.outcome == PATH_FOUND && trip.narrowest_gap > CLEARANCE - 0.01);
    navigator_destroy(planner);
}
