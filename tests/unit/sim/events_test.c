// Each event, against the same seed without it.
#include "server/sim/rules/life/lifecycle.h"
#include "tests/unit/sim/scenes.h"

#include <string.h>

static sim_world *sea(uint64_t seed) {
    sim_world *world = quiet_sea(2000, seed);
    for (uint32_t i = 0; i < world->scenery.count; i++)
        if (world->scenery.objects[i].kind == SIM_OBJECT_SEAWEED) world->scenery.objects[i].level = 0.5f;
    return world;
}

// One in which all are about to decide whether to mate.
static sim_world *eager_sea(uint64_t seed) {
    sim_world *world = sea(seed);
    SETTING(world, gestation_seconds) = 1;
    set_gauges(world, 100, 100);
    EACH_ANIMAL(world, row) animal_life(&world->animals, row)->timer = 2 + (float)(row % 8);
    return world;
}

static sim_world *crossing_sea(uint64_t seed) {
    sim_world *world = eager_sea(seed);
    SETTING(world, speciation_seconds) = 20;
    return world;
}

static double count_food(const sim_world *world, int kind) {
    double count = 0;
    for (uint32_t i = 0; i < world->food.count; i++) count += world->food.items[i].kind == kind;
    return count;
}

static double sum_objects(const sim_world *world, int kind, bool by_level) {
    double sum = 0;
    for (uint32_t i = 0; i < world->scenery.count; i++)
        if (world->scenery.objects[i].kind == kind) sum += by_level ? world->scenery.objects[i].level : 1;
    return sum;
}

#define GAUGE(name, value) \
    static double name(const sim_world *world) { return (double)(value); }
GAUGE(near_the_middle, count_within(world, middle(world), 350))
GAUGE(all_food, world->food.count)
GAUGE(plankton, count_food(world, SIM_FOOD_PLANKTON))
GAUGE(krill, count_food(world, SIM_FOOD_KRILL))
GAUGE(carrion, count_food(world, SIM_FOOD_CARRION))
GAUGE(detritus, count_food(world, SIM_FOOD_DETRITUS))
GAUGE(eastward, mean_position(world).x)
GAUGE(hunters, world->animals.count.hunters)
GAUGE(turtles, world->species[TURTLE].population)
GAUGE(births, world->totals.births)
GAUGE(new_species, world->next_species_id - SIM_FOUNDERS - 1)
GAUGE(poisoned, world->totals.prey_deaths[SIM_DEATH_POISON])
GAUGE(struck, world->totals.prey_deaths[SIM_DEATH_LIGHTNING])
GAUGE(diseased, world->totals.prey_deaths[SIM_DEATH_DISEASE])
GAUGE(suffocated, world->totals.prey_deaths[SIM_DEATH_SUFFOCATION])
GAUGE(rising, -sim_water_at(world, middle(world)).flow.y)
GAUGE(sideways_flow, fabsf(sim_water_at(world, middle(world)).flow.x))
GAUGE(any_flow, vec2_length(sim_water_at(world, from_middle(world, 300, 0)).flow))
GAUGE(afraid, count_in_mood(world, SIM_MOOD_AFRAID))
GAUGE(frenzied, count_in_mood(world, SIM_MOOD_FRENZY))
GAUGE(daylight, sim_summarise(world).daylight)
GAUGE(kelp, sum_objects(world, SIM_OBJECT_SEAWEED, true))

// How fast the fish swim toward the half of the sea that they are not in.
static double crossing(const sim_world *world) {
    double sum = 0;
    EACH_ANIMAL(world, row) sum += world->animals.hot.vx[row] * (world->animals.hot.x[row] < middle(world).x ? 1 : -1);
    return sum;
}

static const struct {
    const char *name;
    trial test;
} trials[] = {
    {"shockwave", {sea, near_the_middle, 120, -1}},
    {"abundance", {sea, all_food, 300, 1}},
    {"tsunami", {sea, eastward, 600, 1}},
    {"predator-surge", {sea, hunters, 30, 1}},
    {"temperature-shift", {sea, gauge_celsius, 200, 1}},
    {"genetic-drift", {crossing_sea, new_species, 1500, 1}},
    {"oil-spill", {sea, poisoned, 300, 1}},
    {"lightning-storm", {sea, struck, 600, 1}},
    {"plankton-bloom", {sea, plankton, 300, 1}},
    {"red-tide", {sea, poisoned, 300, 1}},
    {"famine", {sea, all_food, 600, -1}},
    {"whale-fall", {sea, carrion, 60, 1}},
    {"marine-snow", {sea, detritus, 300, 1}},
    {"upwelling", {sea, rising, 60, 1}},
    {"heatwave", {sea, gauge_celsius, 200, 1}},
    {"cold-snap", {sea, gauge_celsius, 200, -1}},
    {"vent-eruption", {sea, gauge_celsius, 200, 1}},
    {"whirlpool", {sea, gauge_circling, 400, 1}},
    {"rip-current", {sea, sideways_flow, 60, 1}},
    {"dead-calm", {sea, any_flow, 200, -1}},
    {"earthquake", {sea, afraid, 120, 1}},
    {"trawler", {sea, gauge_fishing, 300, 1}},
    {"ghost-net", {sea, gauge_fishing, 900, 1}},
    {"trap-line", {sea, gauge_fishing, 600, 1}},
    {"plague", {sea, diseased, 300, 1}},
    {"spawning-season", {eager_sea, births, 600, 1}},
    {"migration", {sea, crossing, 300, 1}},
    {"invasion", {sea, turtles, 30, 1}},
    {"feeding-frenzy", {sea, frenzied, 60, 1}},
    {"eclipse", {sea, daylight, 200, -1}},
    {"bioluminescence", {sea, krill, 600, 1}},
    {"kelp-growth", {sea, kelp, 300, 1}},
    {"kelp-dieback", {sea, kelp, 300, -1}},
    {"dead-zone", {sea, suffocated, 300, 1}},
};

static void fire_in_the_middle(sim_world *world, const char *name, bool with) {
    if (with) fire(world, name, middle(world));
}

Test(events, each_has_its_effect) {
    uint32_t kind = 0;
    for (; sim_event_kind_at(kind); kind++) {
        cr_assert(kind < COUNT_OF(trials) && strcmp(trials[kind].name, sim_event_kind_at(kind)->name) == 0,
                  "%s has no trial", sim_event_kind_at(kind)->name);
        assert_effect(trials[kind].name, trials[kind].test, 2, fire_in_the_middle);
    }
    cr_assert_geq(kind, 30);
}

static uint32_t count_firings(sim_world *world, uint32_t ticks, sim_source source) {
    uint32_t firings = 0;
    while (ticks--) {
        sim_step(world);
        size_t count;
        const sim_record *records = sim_records(world, &count);
        for (size_t i = 0; i < count; i++)
            firings += records[i].kind == SIM_RECORD_HAPPENING && records[i].happening.source == source;
    }
    return firings;
}

Test(events, a_schedule_repeats_until_it_is_cancelled) {
    sim_world *world = quiet_sea(200, 1);
    apply(world, (sim_input){.kind = SIM_INPUT_SCHEDULE, .name = "shockwave", .size = 2});
    cr_assert_eq(count_firings(world, 600, SIM_SOURCE_SCHEDULE), 5);
    apply(world, (sim_input){.kind = SIM_INPUT_SCHEDULE, .name = "shockwave"});
    cr_assert_eq(count_firings(world, 600, SIM_SOURCE_SCHEDULE), 0);
    sim_destroy(world);
}

Test(events, the_director_acts_only_when_nobody_does) {
    sim_world *world = quiet_sea(200, 1);
    set_setting(world, "director.enabled", 1);
    set_setting(world, "director.idle_seconds", 5);
    for (int i = 0; i < 4; i++) {
        cr_assert_eq(count_firings(world, 200, SIM_SOURCE_DIRECTOR), 0);
        apply(world, (sim_input){.kind = SIM_INPUT_FEED, .position = middle(world)});
    }
    cr_assert_eq(count_firings(world, 900, SIM_SOURCE_DIRECTOR), 3);
    sim_destroy(world);
}

Test(events, the_director_fires_none_that_is_barred) {
    sim_world *world = quiet_sea(200, 1);
    set_setting(world, "director.enabled", 1);
    set_setting(world, "director.idle_seconds", 5);
    uint64_t unbarred_hash = sim_hash(world), allowed = 1 << 6 | UINT64_C(1) << 33, fired = 0;
    apply(world, (sim_input){.kind = SIM_INPUT_BAR_EVENTS, .subject = ~allowed});
    cr_assert_eq(sim_barred_events(world) & allowed, 0);
    world->inputs--;
    cr_assert_neq(sim_hash(world), unbarred_hash);
    for (int round = 0; round < 12; round++) {
        cr_assert_eq(count_firings(world, 301, SIM_SOURCE_DIRECTOR), 1);
        fired |= UINT64_C(1) << world->events.active[world->events.active_count - 1].kind;
    }
    cr_assert_eq(fired, allowed);
    apply(world, (sim_input){.kind = SIM_INPUT_BAR_EVENTS, .subject = UINT64_MAX});
    cr_assert_eq(count_firings(world, 900, SIM_SOURCE_DIRECTOR), 0);
    sim_destroy(world);
}

Test(events, what_an_event_brings_goes_with_it) {
    sim_world *world = quiet_sea(200, 1);
    fire(world, "whirlpool", middle(world));
    cr_assert_eq(sum_objects(world, SIM_OBJECT_VORTEX, false), 1);
    run_ticks(world, 42 * 60);
    cr_assert_eq(sum_objects(world, SIM_OBJECT_VORTEX, false), 0);
    cr_assert_eq(world->events.active_count, 0);
    sim_destroy(world);
}

Test(events, the_worst_of_it_leaves_the_world_sound) {
    sim_world *world = quiet_sea(2000, 1);
    for (uint32_t kind = 0; sim_event_kind_at(kind); kind++) fire(world, sim_event_kind_at(kind)->name, middle(world));
    apply(world, (sim_input){.kind = SIM_INPUT_PREDATOR, .position = middle(world), .amount = 1000});
    for (int i = 0; i < 8; i++)
        apply(world, (sim_input){.kind = SIM_INPUT_FEED, .position = middle(world), .amount = 1000});
    for (int round = 0; round < 60; round++) {
        if (round == 30) EACH_ANIMAL(world, row)
        if (animal_life(&world->animals, row)->hunt == NONE) animal_kill(world, row, SIM_DEATH_POISON);
        run_ticks(world, 20);
        assert_sound(world);
    }
    for (uint32_t slot = 0; slot < SIM_FOUNDERS; slot++) cr_assert_gt(world->species[slot].population, 0);
    sim_destroy(world);
}

Test(events, cancelling_one_takes_away_its_objects_and_its_hold_and_leaves_the_others) {
    sim_world *world = sea(1);
    uint32_t objects = world->scenery.count;
    uint64_t west =
        apply(world, (sim_input){.kind = SIM_INPUT_EVENT, .name = "trap-line", .placed = true, .position = {500, 300}})
            .id;
    uint32_t western_traps = world->scenery.count - objects;
    fire(world, "trap-line", (vec2){world->size.x - 500, 300});
    uint32_t traps = world->scenery.count - objects;
    cr_assert_eq(apply(world, (sim_input){.kind = SIM_INPUT_CANCEL, .subject = west}).count, 1);
    cr_assert_eq(sum_objects(world, SIM_OBJECT_TRAP, false), traps - western_traps);

    for (int i = 0; i < 2; i++) fire(world, "eclipse", middle(world));
    fire(world, "migration", middle(world));
    run_ticks(world, 130);
    cr_assert(western_traps > 0 && traps > western_traps && world->leaders.count > 0 &&
              sim_summarise(world).daylight == 0);
    cr_assert_eq(apply(world, (sim_input){.kind = SIM_INPUT_CANCEL, .name = "eclipse"}).count, 2);
    cr_assert_gt(sim_summarise(world).daylight, 0.5f);
    apply(world, (sim_input){.kind = SIM_INPUT_CANCEL, .name = "migration"});
    sim_step(world);
    cr_assert(world->leaders.count == 0 && world->events.active_count == 1);
    cr_assert_not(sim_check(world, &(sim_input){.kind = SIM_INPUT_CANCEL, .subject = west}, NULL));
    cr_assert_not(sim_check(world, &(sim_input){.kind = SIM_INPUT_CANCEL, .name = "eclipse"}, NULL));
    assert_sound(world);
    sim_destroy(world);
}
