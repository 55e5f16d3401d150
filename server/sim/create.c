// Making a world.
#include "server/sim/allocate.h"
#include "server/sim/genetics/founders.h"
#include "server/sim/kernels/kernel.h"
#include "server/sim/rules/biology/parasites.h"
#include "server/sim/rules/environment/blooms.h"
#include "server/sim/rules/environment/currents.h"
#include "server/sim/rules/events/events.h"
#include "server/sim/rules/evolution/founding.h"
#include "server/sim/rules/evolution/speciation.h"
#include "server/sim/rules/life/lifecycle.h"
#include "server/sim/rules/objects/food.h"
#include "server/sim/rules/objects/seascape.h"
#include "server/sim/rules/recording.h"
#include "server/sim/rules/space/sort.h"
#include "server/sim/world.h"

sim_world_def sim_default_world_def(void) {
    return (sim_world_def){.seed = 1, .fish = 100000, .first_animal_id = 1, .settings = settings_default()};
}

static void stock_founder(sim_world *world, uint32_t slot, uint32_t count, random_stream *random) {
    while (count > 0) {
        uint32_t school = min_u(count, species_group_size(world, slot, random));
        animal_add_school(world, slot, species_home_water(world, slot, school, random), school);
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
    sim_world *world = world_allocate(def->fish, usual_capacities(def->fish));
    world->seed = def->seed;
    world->tick = world->last_act_tick = def->first_tick;
    world->settings = def->settings;
    world->animals.count.next_id = def->first_animal_id ? def->first_animal_id : 1;
    world->next_species_id = world->next_food_id = world->next_object_id = world->next_event_id = 1;

    random_stream random = world_random(world, 0, RANDOM_CREATION);
    events_gather_conditions(world);
    seascape_compose(world, &random);
    paths_begin(&world->paths, world->scenery.barriers, world->scenery.barrier_count);
    water_begin(world, &random);
    species_add_founders(world);
    speciation_begin(world, &random);
    stock(world, &random);
    world->nudges = (nudges){.food = 1, .hunter_fertility = 1};
    parasites_begin(world);
    food_begin(world);
    blooms_begin(world);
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
