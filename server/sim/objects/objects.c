#include "server/sim/objects/objects.h"

#include "server/sim/world.h"

enum { TENDING_PERIOD = 20 }; // each object has its turn once in this many ticks
static const float turn_seconds = (float)TENDING_PERIOD / SIM_TICKS_PER_SECOND;
static const float seaweed_seconds = 240, trap_holds = 40, net_holds = 120;

capsule object_shape(const sim_world *world, sim_object_kind kind, vec2 centre, float size, random_stream *random) {
    static const float usual[SIM_OBJECT_KIND_COUNT] = {
        [SIM_OBJECT_ROCK] = 70,   [SIM_OBJECT_REEF] = 170, [SIM_OBJECT_REFUGE] = 90,     [SIM_OBJECT_SEAWEED] = 90,
        [SIM_OBJECT_DEBRIS] = 16, [SIM_OBJECT_TRAP] = 36,  [SIM_OBJECT_NET] = 220,       [SIM_OBJECT_VORTEX] = 260,
        [SIM_OBJECT_HEATER] = 70, [SIM_OBJECT_VENT] = 60,  [SIM_OBJECT_FEAR_ZONE] = 170,
    };
    if (size == 0) size = min_f(usual[kind], 0.2f * world->size.y);
    vec2 half = {random_between(random, -0.15f, 0.15f) * size, size};
    switch (kind) {
    case SIM_OBJECT_REEF:
        half = vec2_scale(vec2_perpendicular(half), 0.75f);
        return (capsule){vec2_add(centre, half), vec2_sub(centre, half), 0.25f * size};
    case SIM_OBJECT_SEAWEED: return (capsule){centre, vec2_add_scaled(centre, half, -2), 10};
    case SIM_OBJECT_NET: return (capsule){vec2_sub(centre, half), vec2_add(centre, half), 1};
    default: return (capsule){centre, centre, size};
    }
}

static void tend_seaweed(sim_world *world, object *weed, random_stream *random) {
    float growth = world->events.conditions.factors[CONDITION_KELP] * (0.5f + world->events.conditions.daylight);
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
static void expire(sim_world *world) {
    if (world->tick % SIM_TICKS_PER_SECOND != 5) return;
    uint32_t before = world->scenery.count;
    for (uint32_t i = before; i-- > 0;) {
        uint64_t end_tick = world->scenery.objects[i].end_tick;
        if (end_tick != 0 && end_tick <= world->tick) scenery_remove(world, i);
    }
    if (world->scenery.count != before) scenery_index(world);
}

void objects_step(sim_world *world) {
    food_step(world);
    for (uint32_t i = (uint32_t)(world->tick % TENDING_PERIOD); i < world->scenery.count; i += TENDING_PERIOD)
        tend(world, &world->scenery.objects[i]);
    expire(world);
    routes_step(world);
}
