// A refused input says why, and changes nothing.
#include "tests/unit/sim/scenes.h"

#include <string.h>

Test(inputs, a_refusal_names_its_cause_and_leaves_the_world_alone) {
    const struct {
        sim_input input;
        const char *message;
    } cases[] = {
        {{.kind = SIM_INPUT_FEED, .position = {-1, 5}}, "outside the world"},
        {{.kind = SIM_INPUT_FEED, .position = {NAN, 5}}, "outside the world"},
        {{.kind = SIM_INPUT_FEED, .name = "plankten"}, "did you mean 'plankton'"},
        {{.kind = SIM_INPUT_FEED, .amount = 1e9}, "from 1 to 1000"},
        {{.kind = SIM_INPUT_PREDATOR, .name = "sardine"}, "Sardine does not hunt"},
        {{.kind = SIM_INPUT_PREDATOR, .subject = 400}, "not alive"},
        {{.kind = SIM_INPUT_EVENT, .name = "party"}, "choices include shockwave"},
        {{.kind = SIM_INPUT_EVENT, .name = "famine", .amount = NAN}, "strength"},
        {{.kind = SIM_INPUT_PLACE, .name = "rock", .size = 1e6f}, "the size must be"},
        {{.kind = SIM_INPUT_PLACE, .name = "rock", .size = 240}, "too little open water"},
        {{.kind = SIM_INPUT_REMOVE, .subject = 99999}, "no object 99999"},
        {{.kind = SIM_INPUT_SET, .name = "forces.cohesion", .amount = -1}, "from 0 to 10"},
        {{.kind = SIM_INPUT_SET, .name = "sim.detail", .amount = 0.5}, "whole number"},
        {{.kind = SIM_INPUT_STEER}, "not leading"},
        {{.kind = SIM_INPUT_SCHEDULE, .name = "famine", .size = 0.1f}, "repeats every"},
        {{.kind = 99}, "malformed"},
    };
    sim_world *world = quiet_sea(200, 1);
    uint64_t before = sim_hash(world);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        failure why = {0};
        cr_expect_not(sim_check(world, &cases[i].input, NULL) || sim_apply(world, &cases[i].input, NULL, &why));
        cr_expect_not_null(strstr(why.message, cases[i].message), "%s", why.message);
    }
    cr_assert_eq(sim_hash(world), before);
    sim_destroy(world);
}

static sim_input any_input(const sim_world *world, random_stream *random) {
    sim_input input = {.kind = random_below(random, SIM_INPUT_KIND_COUNT), .placed = true};
    input.position = random_in_rect(random, world_area(world, -30));
    input.actor = random_below(random, 80);
    input.subject = random_below(random, 40);
    input.size = random_chance(random, 0.5f) ? 0 : random_between(random, 0, 200);
    input.amount = random_below(random, 4);
    uint32_t pick = random_below(random, 1000);
    const char *name = input.kind == SIM_INPUT_PLACE    ? sim_object_kind_names[pick % SIM_OBJECT_KIND_COUNT]
                       : input.kind == SIM_INPUT_PRESET ? sim_preset_name(pick % 5)
                       : input.kind == SIM_INPUT_FEED   ? sim_food_kind_names[pick % SIM_FOOD_KIND_COUNT]
                                                        : sim_event_kind_at(pick % 34)->name;
    if (input.kind == SIM_INPUT_SET) {
        const sim_setting *setting = sim_setting_at(pick % SETTING_COUNT);
        name = setting->key;
        input.amount = random_chance(random, 0.5f) ? setting->least : setting->most;
    }
    memcpy(input.name, name, strlen(name));
    return input;
}

Test(inputs, no_run_of_accepted_inputs_breaks_a_world_or_its_snapshots) {
    for (uint64_t seed = 1; seed <= 6; seed++) {
        sim_world *world = quiet_sea(seed % 2 ? 200 : 700, seed);
        random_stream random = random_keyed(seed, 0, 0, 0);
        for (int round = 0; round < 700; round++) {
            sim_input input = any_input(world, &random);
            sim_apply(world, &input, NULL, NULL);
            if (round % 5 == 0) sim_destroy(copy_of(world));
            run_ticks(world, random_below(&random, 8));
            if (round % 10 == 0) assert_sound(world);
        }
        cr_assert_gt(world->inputs, 300);
        sim_destroy(world);
    }
}
