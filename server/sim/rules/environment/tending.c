#include "server/sim/rules/environment/tending.h"

#include "server/sim/rules/life/lifecycle.h"
#include "server/sim/rules/objects/food.h"
#include "server/sim/rules/objects/placement.h"
#include "server/sim/world.h"

enum { TENDING_PERIOD = 20 }; // each object has its turn once in this many ticks
static const float turn_seconds = (float)TENDING_PERIOD / SIM_TICKS_PER_SECOND;
static const float seaweed_seconds = 240, trap_holds = 40, net_holds = 120;

static void tend_seaweed(sim_world *world, object *weed, random_stream *random) {
    float growth = world->events.conditions.factors[CONDITION_KELP] * (0.5f + world->events.conditions.daylight) *
                   SETTING(world, algae_growth);
    weed->level = clamp_f(weed->level + growth * turn_seconds / seaweed_seconds, 0.1f, 1);
    if (weed->level > 0.9f && random_chance(random, turn_seconds / 90))
        food_add(world, SIM_FOOD_ALGAE, random_in_disc(random, weed->shape.b, 30), 4);
}

// A full trap or net is hauled away.
static void fish_with(sim_world *world, object *gear, float margin, float chance, float holds, random_stream *random) {
    const animal_store *animals = &world->animals;
    rect area = rect_grown(capsule_bounds(gear->shape), margin + animals->slack);
    for (grid_walk walk = grid_over(&animals->index, area); grid_next(&walk) && gear->level < 1;) {
        if (!animal_is_alive(animals, walk.item) ||
            capsule_distance(gear->shape, animal_position(animals, walk.item)) > margin)
            continue;
        if (animal_life(animals, walk.item)->length > 40 || !random_chance(random, chance)) continue;
        animal_kill(world, walk.item, SIM_DEATH_FISHING);
        gear->level = min_f(1, gear->level + 1 / (holds * world_tank_scale(world)));
        if (gear->level == 1) gear->end_tick = world->tick + ticks_of(3);
    }
}

static void tend(sim_world *world, object *thing) {
    random_stream random = world_random(world, thing->id, RANDOM_OBJECT);
    switch (thing->kind) {
    case SIM_OBJECT_SEAWEED: tend_seaweed(world, thing, &random); break;
    case SIM_OBJECT_TRAP: fish_with(world, thing, 0, 0.5f, trap_holds, &random); break;
    case SIM_OBJECT_NET: fish_with(world, thing, 12, 0.35f, net_holds, &random); break;
    default: break;
    }
}

// Expiry waits for a whole second, so that objects that go together cost one rebuild of the indices.
void objects_expire(sim_world *world) {
    if (world->tick % SIM_TICKS_PER_SECOND != 5) return;
    uint32_t before = world->scenery.count;
    for (uint32_t i = before; i-- > 0;) {
        uint64_t end_tick = world->scenery.objects[i].end_tick;
        if (end_tick != 0 && end_tick <= world->tick) scenery_remove(&world->scenery, i);
    }
    if (world->scenery.count != before) objects_index(world);
}

void objects_tend(sim_world *world) {
    for (uint32_t i = (uint32_t)(world->tick % TENDING_PERIOD); i < world->scenery.count; i += TENDING_PERIOD)
        tend(world, &world->scenery.objects[i]);
}
