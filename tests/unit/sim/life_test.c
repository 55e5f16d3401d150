// Hunger, breeding, death and hunting.
#include "server/sim/rules/life/lifecycle.h"
#include "server/sim/rules/objects/placement.h"
#include "server/sim/rules/space/course.h"
#include "server/sim/rules/steering/reaction.h"
#include "tests/unit/sim/scenes.h"

static sim_mood mood_of(const sim_world *world, uint32_t handle) {
    return world->animals.hot.status[animal_row_held(&world->animals, handle)].mood;
}

Test(life, a_lone_small_fish_starves_in_about_two_minutes_and_sinks_as_carrion) {
    sim_world *world = bare_sea(1);
    add_one(world, SARDINE, from_middle(world, 0, -300), (vec2){1, 0});
    set_gauges(world, 100, 100);
    while (world->animals.count.alive && world->tick < ticks_of(600)) sim_step(world);
    cr_assert(world->tick > ticks_of(90) && world->tick < ticks_of(150), "%d s", (int)world->tick / 60);
    cr_assert_eq(world->species[SARDINE].deaths[SIM_DEATH_STARVATION], 1);
    cr_assert_eq(world->food.items[0].kind, SIM_FOOD_CARRION);
    float depth = world->food.items[0].position.y;
    run_ticks(world, 120);
    cr_assert_gt(world->food.items[0].position.y, depth + 20);
    sim_destroy(world);
}

Test(life, in_a_shoal_it_lasts_half_as_long_again) {
    sim_world *world = bare_sea(1);
    SETTING(world, detail) = DETAIL_TIERED;
    animal_add_school(world, SARDINE, middle(world), 150);
    set_gauges(world, 100, 100);
    run_ticks(world, ticks_of(180));
    cr_assert_gt(world->animals.count.alive, 100);
    sim_destroy(world);
}

Test(life, the_well_fed_pair_and_bear_young_that_grow_and_all_die_old) {
    sim_world *world = bare_sea(1);
    SETTING(world, longevity) = 1;
    SETTING(world, fertility) = 10;
    SETTING(world, metabolism) = 0;
    add_one(world, SARDINE, middle(world), (vec2){1, 0});
    add_one(world, SARDINE, from_middle(world, 0, 15), (vec2){1, 0});
    set_gauges(world, 80, 100);
    uint64_t paired = 0;
    while (!world->totals.births && world->tick < ticks_of(200)) {
        sim_step(world);
        if (!paired && animal_life(&world->animals, 0)->energy == 50) paired = world->tick;
    }
    cr_assert_float_eq((float)(world->tick - paired) / 60, SETTING(world, gestation_seconds), 1.1f);
    const life *young = animal_life(&world->animals, 2);
    uint8_t at_birth = young->length;
    cr_assert_eq(young->generation, 1);
    run_ticks(world, 3600);
    cr_assert_gt(young->length, 1.8f * at_birth);
    SETTING(world, fertility) = 0;
    run_ticks(world, 12 * 3600);
    cr_assert_eq(world->species[SARDINE].deaths[SIM_DEATH_OLD_AGE], 2 + world->totals.births);
    sim_destroy(world);
}

static double meals_from_bites(uint32_t slot, uint32_t eaters) {
    sim_world *world = bare_sea(1);
    animal_add_school(world, slot, middle(world), eaters);
    apply(world, (sim_input){.kind = SIM_INPUT_FEED, .name = "algae", .position = middle(world), .amount = 12});
    uint32_t bites = 12 * world->food.items[0].bites;
    while (world->food.count && world->tick < ticks_of(55)) {
        set_gauges(world, 50, 20);
        sim_step(world);
    }
    cr_assert_eq(world->food.count, 0);
    double meals = (double)world->totals.meals / bites;
    sim_destroy(world);
    return meals;
}

Test(life, the_same_food_makes_fewer_meals_for_larger_mouths) {
    double tangs = meals_from_bites(TANG, 80), turtles = meals_from_bites(TURTLE, 30);
    cr_assert_float_eq(tangs, 1 / 1.5, 0.15);
    cr_assert_float_eq(turtles, 1 / 4.0, 0.08);
}

Test(life, a_starving_fish_ignores_a_hunter) {
    for (int starving = 0; starving < 2; starving++) {
        sim_world *world = bare_sea(1);
        uint32_t fish = add_one(world, SARDINE, middle(world), (vec2){1, 0});
        add_one(world, SHARK, from_middle(world, 0, 20), (vec2){1, 0});
        set_gauges(world, 100, 100);
        world->animals.lives[fish].energy = starving ? 20 : 100;
        run_ticks(world, 13);
        cr_assert_eq(mood_of(world, fish), starving ? SIM_MOOD_CALM : SIM_MOOD_AFRAID);
        sim_destroy(world);
    }
}

Test(predators, patrol_chase_frenzy_and_rest_follow_each_other) {
    sim_world *world = bare_sea(1);
    SETTING(world, flight) = SETTING(world, repulsion) = 0;
    for (int i = 0; i < 12; i++)
        animal_add_school(world, SARDINE, species_home_water(world, SHARK, 100, &(random_stream){i}), 100);
    uint32_t shark = add_one(world, SHARK, from_middle(world, -200, 0), (vec2){1, 0});
    set_gauges(world, 60, 5);
    sim_mood previous = SIM_MOOD_PATROL;
    bool changed[SIM_MOOD_COUNT][SIM_MOOD_COUNT] = {{0}};
    float danger = 0;
    for (int tick = 0; tick < 3000; tick++) {
        sim_step(world);
        changed[previous][mood_of(world, shark)] = true;
        previous = mood_of(world, shark);
        if (previous == SIM_MOOD_FRENZY)
            danger = min_f(danger, sim_water_at(world, position_of(world, shark)).potential[SIM_LAYER_DANGER]);
    }
    cr_assert(changed[SIM_MOOD_PATROL][SIM_MOOD_CHASE] && changed[SIM_MOOD_CHASE][SIM_MOOD_FRENZY]);
    cr_assert(changed[SIM_MOOD_FRENZY][SIM_MOOD_REST] && changed[SIM_MOOD_REST][SIM_MOOD_PATROL]);
    cr_assert(world->totals.prey_deaths[SIM_DEATH_PREDATION] >= 4 && danger < -5);
    sim_destroy(world);
}

static void add_reef(sim_world *world, vec2 a, vec2 b) {
    object_add(world, SIM_OBJECT_REEF, (capsule){vec2_add(middle(world), a), vec2_add(middle(world), b), 25});
}

static bool arrives(sim_world *world, uint32_t handle, vec2 goal, uint32_t ticks) {
    for (; ticks > 0 && vec2_distance(position_of(world, handle), goal) > 40; ticks--) sim_step(world);
    return ticks > 0;
}

static uint32_t shark_bound_for(sim_world *world, vec2 from, vec2 goal) {
    uint32_t shark = add_one(world, SHARK, from, (vec2){1, 0});
    course_plan(world, &world->hunts.items[0].way, from, goal);
    return shark;
}

Test(paths, a_hunter_leaves_a_u_shaped_reef) {
    sim_world *world = bare_sea(1);
    add_reef(world, (vec2){-300, -150}, (vec2){100, -150});
    add_reef(world, (vec2){100, -150}, (vec2){100, 150});
    add_reef(world, (vec2){100, 150}, (vec2){-300, 150});
    objects_settle(world);
    paths_begin(&world->paths, world->scenery.barriers, world->scenery.barrier_count);
    vec2 goal = from_middle(world, 400, 0);
    cr_assert(arrives(world, shark_bound_for(world, middle(world), goal), goal, 1500));
    sim_destroy(world);
}

Test(paths, a_hunter_replans_when_a_rock_drops_on_its_way_and_recovers_from_a_shove) {
    sim_world *world = bare_sea(1);
    vec2 goal = from_middle(world, 600, 0);
    uint32_t shark = shark_bound_for(world, from_middle(world, -600, 0), goal);
    const course *way = &world->hunts.items[0].way;
    cr_assert_eq(way->count, 1);
    place(world, "rock", middle(world), 200);
    run_ticks(world, 120);
    cr_assert_gt(way->count, 1);
    reaction_startle(world, animal_row_held(&world->animals, shark), (vec2){-3, 8});
    cr_assert(arrives(world, shark, goal, 1800));
    sim_destroy(world);
}

Test(calendar, days_and_seasons_turn) {
    sim_world *world = quiet_sea(200, 1);
    set_setting(world, "water.day_seconds", 10);
    set_setting(world, "water.year_seconds", 60);
    float darkest = 1, brightest = 0, coldest = 99, warmest = 0;
    for (int tick = 0; tick < 3600; tick++) {
        sim_step(world);
        float celsius = sim_water_at(world, (vec2){100, 10}).celsius, light = sim_summarise(world).daylight;
        darkest = min_f(darkest, light), brightest = max_f(brightest, light);
        coldest = min_f(coldest, celsius), warmest = max_f(warmest, celsius);
    }
    cr_assert(darkest == 0 && brightest == 1 && warmest - coldest > 1.5f);
    cr_assert_gt(sim_water_at(world, (vec2){100, world->size.y}).celsius, warmest, "the floor is the warmest");
    sim_destroy(world);
}
