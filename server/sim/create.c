// Making a world.
#include "server/sim/allocate.h"
#include "server/sim/rules/biology/parasites.h"
#include "server/sim/rules/environment/blooms.h"
#include "server/sim/rules/environment/currents.h"
#include "server/sim/rules/events/events.h"
#include "server/sim/rules/evolution/founding.h"
#include "server/sim/rules/evolution/speciation.h"
#include "server/sim/rules/objects/food.h"
#include "server/sim/rules/objects/seascape.h"
#include "server/sim/rules/recording.h"
#include "server/sim/stocking.h"
#include "server/sim/world.h"

sim_world_def sim_default_world_def(void) {
    return (sim_world_def){.seed = 1, .fish = 100000, .first_animal_id = 1, .settings = settings_default()};
}

static bool def_is_sound(const sim_world_def *def, failure *why) {
    if (def->fish < SIM_MIN_FISH || def->fish > SIM_MAX_FISH)
        return fail(why, FAILURE_BAD_REQUEST, "a world holds from %d to %d fish, not %u", SIM_MIN_FISH, SIM_MAX_FISH,
                    def->fish);
    for (uint32_t index = 0; index < SETTING_COUNT; index++)
        if (!setting_accepts(index, def->settings.values[index], why)) return false;
    return true;
}

// `stock` is NULL for the founders.
static sim_world *create(const sim_world_def *def, const sim_stock *stock, failure *why) {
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
    species_add_founders(world, def->founders);
    speciation_begin(world, &random);
    if (stock)
        stock_with_species(world, stock, &random);
    else
        stock_with_founders(world, &random);
    world->nudges = (nudges){.food = 1, .hunter_fertility = 1};
    parasites_begin(world);
    food_begin(world);
    blooms_begin(world);
    return world;
}

sim_world *sim_create(const sim_world_def *def, failure *why) {
    sim_world *world = create(def, NULL, why);
    for (uint32_t slot = 0; world && slot < SIM_FOUNDERS; slot++) record_species(world, SIM_RECORD_SPECIES_BORN, slot);
    return world;
}

sim_world *sim_create_stocked(const sim_world_def *def, const sim_stock *stock, failure *why) {
    return create(def, stock, why);
}
