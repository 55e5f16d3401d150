// Each force, against the same seed with its weight at 0.
#include "server/sim/rules/life/lifecycle.h"
#include "tests/unit/sim/scenes.h"

#include <stdio.h>

static sim_world *school_of(uint32_t slot, uint64_t seed, float x) {
    sim_world *world = bare_sea(seed);
    animal_add_school(world, slot, from_middle(world, x, -100), 60);
    set_gauges(world, 100, 100);
    return world;
}

static sim_world *school(uint64_t seed) { return school_of(SARDINE, seed, 0); }
static sim_world *tangs(uint64_t seed) { return school_of(TANG, seed, 0); }

static sim_world *jumble(uint64_t seed) {
    sim_world *world = school(seed);
    random_stream random = random_keyed(seed, 0, 0, 0);
    EACH_ANIMAL(world, row) animal_set_velocity(&world->animals, row, random_direction(&random));
    return world;
}

static sim_world *pair_in_echelon(uint64_t seed) {
    sim_world *world = bare_sea(seed);
    SETTING(world, separation) = SETTING(world, cohesion) = SETTING(world, wander) = SETTING(world, attraction) = 0;
    add_one(world, SARDINE, middle(world), (vec2){1, 0});
    add_one(world, SARDINE, from_middle(world, 14, 10), (vec2){1, 0});
    return world;
}

static sim_world *bound_for(uint64_t seed, float x) {
    sim_world *world = school_of(SARDINE, seed, x);
    EACH_ANIMAL(world, row) {
        world->animals.hot.y[row] += 100;
        animal_set_velocity(&world->animals, row, (vec2){1, 0});
    }
    return world;
}

static sim_world *bound_for_the_wall(uint64_t seed) { return bound_for(seed, 1000); }

static sim_world *bound_for_a_rock(uint64_t seed) {
    sim_world *world = bound_for(seed, -260);
    place(world, "rock", middle(world), 100);
    return world;
}

static sim_world *with_a_shark(uint64_t seed) {
    sim_world *world = school(seed);
    SETTING(world, repulsion) = 0;
    world->animals.lives[add_one(world, SHARK, middle(world), (vec2){0, -1})].satiety = 30;
    return world;
}

static sim_world *hungry_near(uint64_t seed, float x, const char *food_name) {
    sim_world *world = school_of(SARDINE, seed, x);
    set_gauges(world, 50, 40);
    sim_input feed = {.kind = SIM_INPUT_FEED, .position = middle(world), .amount = 60};
    snprintf(feed.name, sizeof feed.name, "%s", food_name);
    apply(world, feed);
    return world;
}

static sim_world *beside_plankton(uint64_t seed) {
    sim_world *world = hungry_near(seed, 0, "plankton");
    SETTING(world, attraction) = 0;
    return world;
}

static sim_world *far_from_pellets(uint64_t seed) { return hungry_near(seed, -350, "pellets"); }

static sim_world *in_a_vortex(uint64_t seed) {
    sim_world *world = jumble(seed);
    place(world, "vortex", middle(world), 260);
    return world;
}

static sim_world *in_a_stream(uint64_t seed) {
    sim_world *world = jumble(seed);
    fire(world, "rip-current", from_middle(world, -1, -100));
    return world;
}

// Not sardines, since a shoal trusts in its numbers.
static sim_world *near_danger(uint64_t seed) {
    sim_world *world = tangs(seed);
    SETTING(world, flight) = 0;
    place(world, "fear-zone", middle(world), 0);
    return world;
}

static sim_world *in_hot_water(uint64_t seed) {
    sim_world *world = jumble(seed);
    SETTING(world, warming) = 8;
    return world;
}

static sim_world *distant_sharks(uint64_t seed) {
    sim_world *world = bare_sea(seed);
    SETTING(world, metabolism) = 0;
    for (int side = -1; side <= 1; side += 2) {
        life *own = &world->animals.lives[add_one(world, SHARK, from_middle(world, 450.0f * side, 0), (vec2){side, 0})];
        own->stage = STAGE_SEEKING;
        own->timer = 100;
    }
    set_gauges(world, 100, 100);
    return world;
}

static double nearest(const sim_world *world) { return sim_survey_of(world).nearest_median; }
static double polarisation(const sim_world *world) { return sim_survey_of(world).polarisation; }
static double neighbours(const sim_world *world) { return sim_survey_of(world).neighbours; }
static double eastward(const sim_world *world) { return mean_position(world).x; }
static double depth(const sim_world *world) { return mean_position(world).y; }
static double brushing_the_rock(const sim_world *world) { return count_within(world, middle(world), 108); }

static vec2 between_the_two(const sim_world *world) {
    return vec2_sub(animal_position(&world->animals, 0), animal_position(&world->animals, 1));
}

static double pair_distance(const sim_world *world) { return vec2_length(between_the_two(world)); }

static double pair_stagger(const sim_world *world) {
    return fabsf(vec2_cross(between_the_two(world), vec2_with_length(animal_velocity(&world->animals, 0), 1)));
}

static double at_the_wall(const sim_world *world) {
    double count = 0;
    EACH_ANIMAL(world, row) count += world->animals.hot.x[row] > world->size.x - 15;
    return count;
}

static double beside_the_shark(const sim_world *world) {
    return count_within(world, position_of(world, world->hunts.items[0].handle), 50);
}

static void weigh(sim_world *world, const char *key, bool with) {
    if (!with) set_setting(world, key, 0);
}

// A force without a row here does not compile.
static const trial trials[] = {
    [SETTING_separation] = {school, nearest, 300, 1},
    [SETTING_alignment] = {jumble, polarisation, 300, 1},
    [SETTING_cohesion] = {school, neighbours, 400, 1},
    [SETTING_drafting] = {pair_in_echelon, pair_stagger, 120, -1},
    [SETTING_edges] = {bound_for_the_wall, at_the_wall, 400, -1},
    [SETTING_formation] = {tangs, neighbours, 600, -1},
    [SETTING_flight] = {with_a_shark, beside_the_shark, 300, -1},
    [SETTING_foraging] = {beside_plankton, gauge_meals, 300, 1},
    [SETTING_obstacles] = {bound_for_a_rock, brushing_the_rock, 300, -1},
    [SETTING_vortex] = {in_a_vortex, gauge_circling, 400, 1},
    [SETTING_current] = {in_a_stream, eastward, 300, 1},
    [SETTING_attraction] = {far_from_pellets, gauge_spread, 600, -1},
    [SETTING_repulsion] = {near_danger, gauge_spread, 300, 1},
    [SETTING_temperature] = {in_hot_water, depth, 900, -1},
    [SETTING_courtship] = {distant_sharks, pair_distance, 700, -1},
};

#define X(name, weight, help) \
    Test(forces, name) { assert_effect("forces." #name, trials[SETTING_##name], 4, weigh); }
ALL_FORCES(X)
#undef X

static void use_preset(sim_world *world, const char *name, bool with) {
    sim_input input = {.kind = SIM_INPUT_PRESET};
    snprintf(input.name, sizeof input.name, "%s", with ? name : "natural");
    apply(world, input);
}

static double speed(const sim_world *world) { return vec2_length(animal_velocity(&world->animals, 0)); }

Test(presets, each_does_what_it_says) {
    assert_effect("tight", (trial){school, nearest, 300, -1}, 2, use_preset);
    assert_effect("loose", (trial){school, nearest, 300, 1}, 2, use_preset);
    assert_effect("chaotic", (trial){school, polarisation, 300, -1}, 2, use_preset);
    assert_effect("fast", (trial){school, speed, 300, 1}, 2, use_preset);
}

static void point_at(sim_world *world, const char *name, bool with) {
    (void)name;
    if (with) apply(world, (sim_input){.kind = SIM_INPUT_SCARE, .position = from_middle(world, 0, -100)});
}

static double under_the_pointer(const sim_world *world) { return count_within(world, from_middle(world, 0, -100), 80); }

Test(guests, a_pointer_scares) { assert_effect("scare", (trial){jumble, under_the_pointer, 60, -1}, 2, point_at); }

Test(guests, a_school_follows_its_leader_and_keeps_its_breadth) {
    sim_world *world = school(1);
    run_ticks(world, 60);
    apply(world, (sim_input){.kind = SIM_INPUT_LEAD, .actor = 7, .position = mean_position(world)});
    apply(world, (sim_input){.kind = SIM_INPUT_STEER, .actor = 7, .position = {0, 1}});
    vec2 before = mean_position(world);
    run_ticks(world, 360);
    vec2 after = mean_position(world);
    cr_assert(after.y - before.y > 350 && fabsf(after.x - before.x) < 150, "%g %g", after.x - before.x,
              after.y - before.y);
    float breadth = 0;
    EACH_ANIMAL(world, row) breadth += fabsf(world->animals.hot.x[row] - after.x) / 60;
    cr_assert_gt(breadth, 15);
    run_ticks(world, 300);
    cr_assert_eq(world->leaders.count, 0, "an unsteered leader is let go");
    sim_destroy(world);
}

Test(companions, affinity_decides_who_schools_together) {
    float turned[2];
    for (int liked = 0; liked < 2; liked++) {
        sim_world *world = pair_in_echelon(1);
        animal_kill(world, 1, SIM_DEATH_PREDATION);
        uint32_t stranger = add_one(world, SHRIMP, from_middle(world, 14, -20), (vec2){1, 1});
        world->lineages[SHRIMP].affinity[SARDINE] = (float)liked;
        world->lineages[SARDINE].affinity[SHRIMP] = 0;
        species_relate(&world->relations, world->species, world->lineages);
        run_ticks(world, 30);
        turned[liked] = animal_velocity(&world->animals, animal_row_held(&world->animals, stranger)).y;
        sim_destroy(world);
    }
    cr_assert_lt(turned[1], 0.7f * turned[0]);
}
