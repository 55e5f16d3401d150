// Making and unmaking a world.
#include "server/sim/world.h"

#include "common/memory.h"
#include "server/sim/evolution/founders.h"
#include "server/sim/objects/seascape.h"

#include <stdlib.h>

sim_world *world_allocate(uint32_t fish) {
    sim_world *world = memory_zeroed_huge(1, sizeof *world);
    float height = 9 * floorf(1250 * sqrtf((float)fish / 100000) + 0.5f);
    world->fish = fish;
    world->size = (vec2){height / 9 * 16, height};
    world->settings = settings_default();
    world->kernel = kernel_find(NULL, NULL);
    animals_create(&world->animals, world->size, fish + fish / 2);
    world->turns = memory_zeroed(world->animals.row_capacity / ANIMAL_BLOCK + 1, sizeof *world->turns);
    sorter_create(world);
    hunts_create(world);
    threats_create(world);
    mating_create(world);
    food_create(world);
    scenery_create(world);
    routes_create(world);
    water_create(world);
    potential_create(world);
    detail_create(world);
    round_create(world);
    flocking_create(world);
    bodies_create(world);
    records_create(world);
    return world;
}

void sim_destroy(sim_world *world) {
    if (!world) return;
    animals_destroy(&world->animals);
    free(world->turns);
    sorter_destroy(world);
    hunts_destroy(world);
    threats_destroy(world);
    mating_destroy(world);
    food_destroy(world);
    scenery_destroy(world);
    routes_destroy(world);
    water_destroy(world);
    potential_destroy(world);
    detail_destroy(world);
    round_destroy(world);
    flocking_destroy(world);
    bodies_destroy(world);
    records_destroy(world);
    free(world);
}

sim_world_def sim_default_world_def(void) {
    return (sim_world_def){.seed = 1, .fish = 100000, .first_animal_id = 1, .settings = settings_default()};
}

static void stock_founder(sim_world *world, uint32_t slot, uint32_t count, random_stream *random) {
    while (count > 0) {
        uint32_t school = min_u(count, species_group_size(&world->species[slot], random));
        animal_add_school(world, slot, species_home_water(world, slot, random), school);
        count -= school;
    }
}

// The first founder, which is also the most numerous, makes up the rounding.
static void stock(sim_world *world, random_stream *random) {
    for (uint32_t slot = SIM_FOUNDERS - 1; slot > 0; slot--)
        stock_founder(world, slot,
                      max_u(1 + (world->fish >= 1000), (uint32_t)(founders[slot].share * (float)world->fish)), random);
    stock_founder(world, 0, world->fish - world->animals.count.alive, random);
    animals_sort(world);
}

static bool def_is_sound(const sim_world_def *def, failure *why) {
    if (def->fish < SIM_MIN_FISH || def->fish > SIM_MAX_FISH)
        return fail(why, FAILURE_BAD_REQUEST, "a world holds from %d to %d fish, not %u", SIM_MIN_FISH, SIM_MAX_FISH,
                    def->fish);
    for (uint32_t index = 0; index < SETTING_COUNT; index++)
        if (!setting_accepts(index, def->settings.values[index], why)) return false;
    return true;
}

sim_world *sim_create(const sim_world_def *def, failure *why) {
    if (!def_is_sound(def, why)) return NULL;
    sim_world *world = world_allocate(def->fish);
    world->seed = def->seed;
    world->tick = world->last_act_tick = def->first_tick;
    world->settings = def->settings;
    world->animals.count.next_id = def->first_animal_id ? def->first_animal_id : 1;
    world->next_species_id = world->next_food_id = world->next_object_id = world->next_event_id = 1;

    random_stream random = world_random(world, 0, RANDOM_CREATION);
    events_gather_conditions(world);
    seascape_compose(world, &random);
    routes_begin(world);
    water_begin(world, &random);
    species_add_founders(world);
    speciation_begin(world, &random);
    stock(world, &random);
    balance_begin(world);
    food_begin(world);
    for (uint32_t slot = 0; slot < SIM_FOUNDERS; slot++) record_species(world, SIM_RECORD_SPECIES_BORN, slot);
    return world;
}

bool sim_use_engine(sim_world *world, const sim_engine *engine, failure *why) {
    const kernel *chosen = kernel_find(engine->kernel, why);
    if (!chosen) return false;
    world->kernel = chosen;
    world->pool = engine->pool;
    world->clock_ns = engine->clock_ns;
    return true;
}

const char *sim_kernel_name(const sim_world *world) { return world->kernel->name; }
