#include "server/sim/geometry/slide.h"
#include "tests/unit/geometry/scenes.h"

#include <criterion/criterion.h>

// The largest sea, whose far corner has the coarsest floats.
static const rect sea = {0, 0, 89443, 50312};
static const vec2 places[] = {{500, 500}, {89000, 50000}};

Test(slide, nothing_escapes_a_cage_of_the_thinnest_nets) {
    for (uint32_t seed = 0; seed < 200; seed++) {
        random_stream random = {seed};
        vec2 corners[3];
        for (int i = 0; i < 3; i++) corners[i] = random_in_disc(&random, places[seed % 2], 250);
        capsule nets[3];
        for (int i = 0; i < 3; i++) nets[i] = (capsule){corners[i], corners[(i + 1) % 3], 1};
        capsule body = circle_at(vec2_mix(corners[0], vec2_mix(corners[1], corners[2], 0.5f), 0.67f), seed % 3 * 3.0f);
        if (exact_narrowest_gap(body, nets, 3) < 0) continue;

        float speed = seed % 5 ? 12 : 500,
              inside = vec2_cross(vec2_sub(corners[1], corners[0]), vec2_sub(body.a, corners[0]));
        vec2 velocity = {0, 0};
        int touches = 0;
        for (int tick = 0; tick < 300; tick++) {
            if (tick % 50 == 0) velocity = vec2_scale(random_direction(&random), speed);
            slide_result result = slide_circle(body.a, body.radius, velocity, nets, 3, sea);
            body = circle_at(result.position, body.radius);
            touches += result.touched >= 0;
            for (int i = 0; i < 3; i++) {
                float side = vec2_cross(vec2_sub(nets[i].b, nets[i].a), vec2_sub(body.a, nets[i].a));
                if (!(side * inside > 0) || exact_gap(body, nets[i]) < -0.01)
                    cr_assert_fail("seed %u, tick %d", seed, tick);
            }
        }
        cr_assert_gt(touches, 50, "seed %u", seed);
    }
}

Test(slide, a_circle_among_overlapping_rocks_keeps_clear_and_keeps_moving) {
    enum { ROCKS = 25, TICKS = 400, SCENES = 100 };
    double travelled = 0;
    int touches = 0;
    for (uint32_t seed = 0; seed < SCENES; seed++) {
        random_stream random = {seed};
        capsule rocks[ROCKS], body;
        rect tank = rect_around(places[seed % 2], 250);
        scene_fill(rocks, ROCKS, &random, tank, 1, 100);
        do body = circle_at(random_in_rect(&random, tank), 1 + seed % 20);
        while (exact_narrowest_gap(body, rocks, ROCKS) < 0.01);
        vec2 velocity = {0, 0};
        for (int tick = 0; tick < TICKS; tick++) {
            if (tick % 10 == 0) velocity = vec2_with_length(random_direction(&random), 12);
            slide_result result = slide_circle(body.a, body.radius, velocity, rocks, ROCKS, tank);
            float step = vec2_distance(body.a, result.position);
            body = circle_at(result.position, body.radius);
            if (exact_narrowest_gap(body, rocks, ROCKS) < -0.01 || !rect_holds(tank, body.a) || step > 12.2f)
                cr_assert_fail("seed %u, tick %d", seed, tick);
            travelled += step;
            touches += result.touched >= 0;
        }
    }
    cr_assert_gt(touches, SCENES * TICKS / 10);
    cr_assert_gt(travelled / (SCENES * TICKS), 6);
}

Test(slide, keeps_the_motion_along_a_surface) {
    capsule shapes[] = {circle_at((vec2){0, 0}, 5), {{0, 100}, {1000, 100}, 1}};
    slide_result result = slide_circle((vec2){500, 90}, 5, (vec2){6, 8}, shapes, 2, sea);
    cr_assert(result.touched == 1 && vec2_distance(result.velocity, (vec2){6, 0}) < 0.001f);
    cr_assert(fabsf(result.position.x - 506) < 0.01f && fabsf(result.position.y - 94) < 0.1f);

    result = slide_circle((vec2){500, 90}, 5, (vec2){6, -8}, shapes, 2, sea);
    cr_assert(result.touched == -1 && result.position.x == 506 && result.position.y == 82);
}

Test(slide, slips_round_a_rock_that_it_meets_off_centre) {
    capsule rock = circle_at((vec2){500, 500}, 100);
    vec2 position = {300, 480};
    for (int tick = 0; tick < 150; tick++) position = slide_circle(position, 6, (vec2){4, 0}, &rock, 1, sea).position;
    cr_assert_gt(position.x, 650);
    cr_assert_float_eq(position.y, 394, 1);
}

Test(slide, eases_an_overlap_out_on_the_side_it_is_on) {
    capsule net = {{0, 100}, {1000, 100}, 1};
    vec2 position = slide_circle((vec2){500, 98}, 20, (vec2){0, 12}, &net, 1, sea).position;
    cr_assert_float_eq(position.y, 79, 0.1);
}

Test(slide, frees_a_circle_buried_in_a_heap_on_the_floor) {
    enum { ROCKS = 12 };
    for (uint32_t seed = 0; seed < 500; seed++) {
        random_stream random = {seed};
        capsule rocks[ROCKS];
        scene_fill(rocks, ROCKS, &random, (rect){5000, sea.bottom - 200, 6000, sea.bottom - 1}, 10, 600);
        vec2 position = slide_circle(rocks[0].a, 6, (vec2){1, 0}, rocks, ROCKS, sea).position;
        cr_assert(rect_holds(sea, position) && exact_narrowest_gap(circle_at(position, 6), rocks, ROCKS) > 0, "seed %u",
                  seed);
    }
}
