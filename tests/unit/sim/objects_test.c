// Each kind of object, against the same seed without it.
#include "server/sim/rules/life/lifecycle.h"
#include "server/sim/rules/objects/placement.h"
#include "server/sim/rules/steering/reaction.h"
#include "tests/unit/sim/scenes.h"

static sim_world *crowd_of(uint32_t slot, uint64_t seed) {
    sim_world *world = bare_sea(seed);
    random_stream random = random_keyed(seed, 0, 0, 0);
    for (int i = 0; i < 150; i++) {
        vec2 point = random_in_disc(&random, middle(world), 220);
        add_one(world, slot, point, random_direction(&random));
    }
    set_gauges(world, 60, 50);
    return world;
}

static sim_world *sardines(uint64_t seed) { return crowd_of(SARDINE, seed); }
static sim_world *tangs(uint64_t seed) { return crowd_of(TANG, seed); }
static sim_world *tunas(uint64_t seed) { return crowd_of(TUNA, seed); }

static double at_the_middle(const sim_world *world) { return count_within(world, middle(world), 40); }
static double at_the_very_middle(const sim_world *world) { return count_within(world, middle(world), 14); }

static void put(sim_world *world, const char *kind, bool with) {
    if (with) place(world, kind, middle(world), 0);
}

Test(objects, each_kind_has_its_effect) {
    const trial trials[SIM_OBJECT_KIND_COUNT] = {
        [SIM_OBJECT_ROCK] = {sardines, at_the_middle, 200, -1},
        [SIM_OBJECT_REEF] = {sardines, at_the_middle, 200, -1},
        [SIM_OBJECT_REFUGE] = {tunas, at_the_middle, 200, -1},
        [SIM_OBJECT_SEAWEED] = {tangs, gauge_meals, 200, 1},
        [SIM_OBJECT_DEBRIS] = {sardines, at_the_very_middle, 200, -1},
        [SIM_OBJECT_TRAP] = {sardines, gauge_fishing, 200, 1},
        [SIM_OBJECT_NET] = {sardines, gauge_fishing, 200, 1},
        [SIM_OBJECT_VORTEX] = {sardines, gauge_circling, 200, 1},
        [SIM_OBJECT_HEATER] = {sardines, gauge_celsius, 200, 1},
        [SIM_OBJECT_FEAR_ZONE] = {sardines, gauge_spread, 200, 1},
        [SIM_OBJECT_VENT] = {sardines, gauge_celsius, 200, 1},
    };
    for (int kind = 0; kind < SIM_OBJECT_KIND_COUNT; kind++)
        assert_effect(sim_object_kind_names[kind], trials[kind], 3, put);
}

Test(objects, prey_may_enter_a_refuge) {
    sim_world *world = sardines(1);
    place(world, "refuge", middle(world), 150);
    run_ticks(world, 30);
    cr_assert_gt(count_within(world, middle(world), 130), 20);
    sim_destroy(world);
}

Test(objects, debris_drifts_and_a_removed_object_is_gone) {
    sim_world *world = sardines(1);
    uint32_t id = place(world, "debris", from_middle(world, -100, 0), 0);
    fire(world, "rip-current", from_middle(world, -1, 0));
    run_ticks(world, 120);
    cr_assert_gt(world->scenery.objects[0].shape.a.x, middle(world).x);
    apply(world, (sim_input){.kind = SIM_INPUT_REMOVE, .subject = id});
    cr_assert_eq(sim_objects_in(world, world_area(world, 0), NULL, 0), 0);
    sim_destroy(world);
}

Test(objects, the_fastest_hunter_never_passes_the_thinnest_net) {
    sim_world *world = bare_sea(1);
    float net = middle(world).x;
    object_add(world, SIM_OBJECT_NET, (capsule){{net, -10}, {net, world->size.y + 10}, 1});
    objects_settle(world);
    SETTING(world, obstacles) = 0;
    animal_add_school(world, SHARK, from_middle(world, -500, 0), 30);
    random_stream random = random_keyed(1, 0, 0, 0);
    uint32_t touches = 0;
    for (int tick = 0; tick < 1500; tick++) {
        EACH_ANIMAL(world, row) reaction_startle(world, row, (vec2){1000, random_between(&random, -600, 600)});
        sim_step(world);
        EACH_ANIMAL(world, row) {
            if (world->animals.hot.x[row] >= net) cr_assert_fail("through the net at tick %d", tick);
            touches += world->animals.hot.x[row] > net - 14;
        }
    }
    cr_assert_gt(touches, 10000);
    sim_destroy(world);
}

Test(objects, large_movers_do_not_swim_through_each_other) {
    sim_world *world = bare_sea(1);
    SETTING(world, separation) = 0;
    uint32_t first = add_one(world, WHALE, middle(world), (vec2){1, 0});
    uint32_t second = add_one(world, WHALE, from_middle(world, 0, 4), (vec2){1, 0});
    run_ticks(world, 20);
    cr_assert_gt(vec2_distance(position_of(world, first), position_of(world, second)), 22);
    sim_destroy(world);
}

Test(seascape, is_composed_and_leaves_the_sea_open) {
    for (uint32_t fish = 200; fish <= 20000; fish *= 10) {
        sim_world *world = quiet_sea(fish, fish);
        uint32_t kinds[SIM_OBJECT_KIND_COUNT] = {0}, blocked = 0;
        for (uint32_t i = 0; i < world->scenery.count; i++) {
            const object *thing = &world->scenery.objects[i];
            kinds[thing->kind]++;
            if (thing->kind == SIM_OBJECT_SEAWEED)
                cr_assert(scenery_blocks(&world->scenery, thing->shape.a, 1, false), "seaweed is rooted");
        }
        // A tank is only the part of a coast that is near the shore.
        cr_assert((kinds[SIM_OBJECT_ROCK] || kinds[SIM_OBJECT_REEF]) && kinds[SIM_OBJECT_SEAWEED] &&
                      kinds[SIM_OBJECT_REFUGE],
                  "%u fish", fish);
        cr_assert(fish < 20000 || (kinds[SIM_OBJECT_ROCK] && kinds[SIM_OBJECT_REEF] && kinds[SIM_OBJECT_VENT]),
                  "%u fish", fish);
        random_stream random = random_keyed(1, 0, 0, 0);
        for (int i = 0; i < 1000; i++)
            blocked += scenery_blocks(&world->scenery, random_in_rect(&random, world_area(world, 1)), 0, false);
        cr_assert(blocked > 100 && blocked < 450, "%u in 1000", blocked);
        cr_assert_eq(world->animals.count.alive, fish);
        assert_sound(world);
        sim_destroy(world);
    }
}
