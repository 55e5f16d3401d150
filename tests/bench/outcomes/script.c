#include "tests/bench/outcomes/script.h"

#include "common/memory.h"
#include "server/sim/rules/life/lifecycle.h"
#include "server/sim/world.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char script_usage[] =
    "  KEY=VALUE      a setting\n"
    "  at=MINUTE      what follows happens then\n"
    "  watch=RADIUS   a viewer looks at the middle of the sea\n"
    "  release=COUNT  so many hunters are released each minute, at random places\n"
    "  no_hunters=1   every hunter dies, then and whenever one appears\n"
    "  worst=1        every event, 1,000 predators and a flood of food; 10 s later all prey die\n";

static void kill_all(sim_world *world, bool hunters) {
    const animal_store *animals = &world->animals;
    for (uint32_t row = 0; row < animals->count.rows; row++)
        if (animal_is_alive(animals, row) && animal_hunts(animals, row) == hunters)
            animal_kill(world, row, SIM_DEATH_POISON);
}

static void watch(sim_world *world, float radius, uint64_t ticks_in) {
    sim_input viewer = {.kind = SIM_INPUT_FOCUS, .position = vec2_scale(world->size, 0.5f), .size = radius};
    if (ticks_in % 300 == 0) sim_apply(world, &viewer, NULL, NULL);
}

// Each is of the species of a living hunter picked at random, and is put where an animal picked at random is.
static void release(sim_world *world, float count, uint64_t ticks_in) {
    const animal_store *animals = &world->animals;
    random_stream random = random_keyed(world->seed, ticks_in, 0, 0);
    if (!world->hunts.count || !random_chance(&random, count / (60 * SIM_TICKS_PER_SECOND))) return;
    uint32_t model = animal_row_held(animals, world->hunts.items[random_below(&random, world->hunts.count)].handle);
    sim_input input = {.kind = SIM_INPUT_PREDATOR, .subject = world->species[animals->hot.status[model].slot].id};
    input.position = animal_position(animals, random_below(&random, animals->count.rows));
    sim_apply(world, &input, NULL, NULL);
}

static void no_hunters(sim_world *world, float value, uint64_t ticks_in) {
    (void)ticks_in;
    if (value != 0 && world->animals.count.hunters) kill_all(world, true);
}

static void do_the_worst(sim_world *world, float value, uint64_t ticks_in) {
    if (value != 0 && ticks_in == SIM_CENSUS_TICKS) kill_all(world, false);
    if (value == 0 || ticks_in > 0) return;
    sim_input input = {.kind = SIM_INPUT_EVENT};
    for (uint32_t kind = 0; sim_event_kind_at(kind); kind++) {
        snprintf(input.name, sizeof input.name, "%s", sim_event_kind_at(kind)->name);
        sim_apply(world, &input, NULL, NULL);
    }
    random_stream random = random_keyed(1, 0, 0, 0);
    for (int i = 0; i < 20; i++) {
        vec2 point = random_in_rect(&random, world_area(world, 0));
        sim_apply(world, &(sim_input){.kind = SIM_INPUT_PREDATOR, .position = point, .amount = 50}, NULL, NULL);
        sim_apply(world, &(sim_input){.kind = SIM_INPUT_FEED, .position = point, .amount = 1000}, NULL, NULL);
    }
}

typedef void act(sim_world *world, float value, uint64_t ticks_in);

static act *act_named(const char *key) {
    static const struct {
        const char *key;
        act *perform;
    } acts[] = {{"watch", watch}, {"release", release}, {"no_hunters", no_hunters}, {"worst", do_the_worst}};
    for (size_t i = 0; i < COUNT_OF(acts); i++)
        if (strcmp(acts[i].key, key) == 0) return acts[i].perform;
    return NULL;
}

bool script_read(script *self, char *word, sim_world_def *def) {
    char *equals = strchr(word, '='), *end = NULL;
    float value = equals ? strtof(equals + 1, &end) : 0;
    if (!equals || end == equals + 1 || *end || self->count == MOST_STEPS) return false;
    *equals = '\0';
    int32_t setting = sim_setting_find(word);
    if (strcmp(word, "at") == 0)
        self->tick = ticks_of(60 * value);
    else if (setting >= 0 && self->tick == 0)
        def->settings.values[setting] = value;
    else if (setting >= 0 ? setting_accepts(setting, value, NULL) : act_named(word) != NULL)
        self->steps[self->count++] = (script_step){self->tick, word, value};
    else
        return false;
    return true;
}

void script_follow(const script *self, sim_world *world) {
    for (const script_step *step = self->steps; step < self->steps + self->count; step++) {
        if (world->tick < step->tick) continue;
        act *perform = act_named(step->key);
        if (perform) perform(world, step->value, world->tick - step->tick);
        if (perform || world->tick > step->tick) continue;
        sim_input input = {.kind = SIM_INPUT_SET, .amount = step->value};
        snprintf(input.name, sizeof input.name, "%s", step->key);
        sim_apply(world, &input, NULL, NULL);
    }
}
