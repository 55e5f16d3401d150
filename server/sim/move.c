// Carrying a world's life on in another sea, or with other luck.
#include "common/memory.h"
#include "server/sim/rules/events/events.h"
#include "server/sim/rules/evolution/speciation.h"
#include "server/sim/world.h"

#include <stdlib.h>
#include <string.h>

void sim_note_name(sim_world *world, const char *name) { speciation_use_stem(world, name, strcspn(name, " ")); }

void sim_reseed(sim_world *world, uint64_t seed) {
    world->seed = seed;
    events_gather_conditions(world);
}

static void carry_schedules(sim_world *world, const sim_world *from) {
    world->events.schedule_count = from->events.schedule_count;
    for (uint32_t i = 0; i < from->events.schedule_count; i++) {
        schedule *plan = &world->events.schedules[i];
        *plan = from->events.schedules[i];
        plan->position = world_clamp(world, vec2_scale(plan->position, world->size.x / from->size.x), 0);
    }
}

sim_world *sim_create_moved(const sim_world *from, uint32_t fish, failure *why) {
    sim_stock *stock = memory_zeroed(1, sizeof *stock);
    memcpy(stock->species, from->species, sizeof stock->species);
    stock->species_total = from->next_species_id - 1;
    sim_world_def def = {from->seed, fish, from->tick, from->animals.count.next_id, .settings = from->settings};
    sim_world *world = sim_create_stocked(&def, stock, why);
    free(stock);
    if (!world) return NULL;
    memcpy(world->lineages, from->lineages, sizeof world->lineages);
    species_relate(&world->relations, world->species, world->lineages);
    world->speciation = from->speciation;
    world->totals = from->totals;
    world->inputs = from->inputs;
    world->next_event_id = from->next_event_id;
    carry_schedules(world, from);
    memcpy(world->events.barred, from->events.barred, sizeof world->events.barred);
    world->events.barred_count = from->events.barred_count;
    return world;
}
