#include "tests/rig/scenarios.h"

#include "common/memory.h"
#include "common/random.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void apply_named(sim_world *world, sim_input input, const char *name) {
    snprintf(input.name, sizeof input.name, "%s", name);
    sim_apply(world, &input, NULL, NULL);
}

static vec2 scripted_place(const sim_world *world, uint32_t tick) {
    sim_summary sea = sim_summarise(world);
    random_stream random = random_keyed(7, tick, 0, 0);
    return random_in_rect(&random, (rect){100, 100, sea.width - 100, sea.height - 100});
}

static void leave_alone(sim_world *world, uint32_t tick) { (void)world, (void)tick; }

// Every event and every kind of object in turn, hunters, a preset, a schedule and a viewer.
static void operate(sim_world *world, uint32_t tick) {
    vec2 place = scripted_place(world, tick);
    const sim_event_kind *kind = sim_event_kind_at(tick / 40);
    if (tick % 40 == 0 && kind)
        apply_named(world, (sim_input){.kind = SIM_INPUT_EVENT, .amount = 0.5, .placed = true, .position = place},
                    kind->name);
    if (tick % 100 == 7 && tick / 100 <= SIM_OBJECT_VENT)
        apply_named(world, (sim_input){.kind = SIM_INPUT_PLACE, .position = place}, sim_object_kind_names[tick / 100]);
    if (tick % 300 == 11) apply_named(world, (sim_input){.kind = SIM_INPUT_PREDATOR, .position = place}, "");
    if (tick % 400 == 13) apply_named(world, (sim_input){.kind = SIM_INPUT_FOCUS, .position = place, .size = 250}, "");
    if (tick == 500) apply_named(world, (sim_input){.kind = SIM_INPUT_SCHEDULE, .size = 5}, "shockwave");
    if (tick == 700) apply_named(world, (sim_input){.kind = SIM_INPUT_REMOVE, .subject = 1}, "");
    if (tick == 1200) apply_named(world, (sim_input){.kind = SIM_INPUT_PRESET}, "tight");
}

static void visit(sim_world *world, uint32_t tick) {
    static const sim_input_kind acts[] = {SIM_INPUT_FOCUS, SIM_INPUT_FEED,  SIM_INPUT_LEAD,   SIM_INPUT_STEER,
                                          SIM_INPUT_SCARE, SIM_INPUT_STEER, SIM_INPUT_RELEASE};
    if (tick % 30 != 0) return;
    sim_input input = {.kind = acts[tick / 30 % COUNT_OF(acts)], .source = SIM_SOURCE_VISITOR, .actor = 1, .size = 200};
    input.position = input.kind == SIM_INPUT_STEER ? (vec2){tick % 60 ? 1 : -1, 0.5f} : scripted_place(world, tick);
    apply_named(world, input, "");
}

static const struct {
    const char *name;
    void (*before_tick)(sim_world *world, uint32_t tick);
    uint32_t fish, ticks;
    bool tiered;
} scenarios[SCENARIO_COUNT] = {
    {"operated-full", operate, 2200, 1500, false},      {"operated-tiered", operate, 2200, 1500, true},
    {"untouched-full", leave_alone, 500, 14000, false}, {"untouched-tiered", leave_alone, 500, 14000, true},
    {"visited-full", visit, 1200, 900, false},          {"visited-tiered", visit, 1200, 900, true},
    {"large-tiered", visit, 200000, 72, true},
};

const char *scenario_name(uint32_t index) { return scenarios[index].name; }

// A sum, since the animals come in no useful order.
static uint64_t hash_animals(const sim_world *world) {
    sim_summary sea = sim_summarise(world);
    sim_animal *animals = memory_zeroed(sea.population, sizeof *animals);
    size_t count = sim_animals_in(world, (rect){-1, -1, sea.width + 1, sea.height + 1}, animals, sea.population);
    uint64_t sum = 0;
    for (const sim_animal *each = animals; each < animals + count; each++) {
        uint64_t words[4] = {each->id,
                             sim_species_in_slot(world, each->slot)->id << 16 | each->length << 8 | each->mood};
        memcpy(&words[2], &each->position, sizeof words[2]);
        memcpy(&words[3], &each->velocity, sizeof words[3]);
        uint64_t hash = 0;
        for (size_t i = 0; i < COUNT_OF(words); i++) hash = random_scramble(hash ^ words[i]);
        sum += hash;
    }
    free(animals);
    return sum;
}

scenario_hashes scenario_run(uint32_t index, const sim_engine *engine) {
    sim_world_def def = sim_default_world_def();
    def.fish = scenarios[index].fish;
    def.settings.values[sim_setting_find("sim.detail")] = scenarios[index].tiered ? 2 : 1;
    sim_world *world = sim_create(&def, NULL);
    if (!sim_use_engine(world, engine, NULL)) abort();
    for (uint32_t tick = 0; tick < scenarios[index].ticks; tick++) {
        scenarios[index].before_tick(world, tick);
        sim_step(world);
    }
    scenario_hashes hashes = {sim_hash(world), hash_animals(world)};
    sim_destroy(world);
    return hashes;
}
