#include "server/sim/rules/events/effects.h"

#include "server/sim/rules/events/catalogue.h"
#include "server/sim/rules/hunting/hunters.h"
#include "server/sim/rules/life/lifecycle.h"
#include "server/sim/rules/objects/food.h"
#include "server/sim/rules/objects/placement.h"
#include "server/sim/rules/space/course.h"
#include "server/sim/rules/steering/reaction.h"
#include "server/sim/world.h"

static const float pulse_seconds = (float)PULSE_TICKS / SIM_TICKS_PER_SECOND;

static uint32_t whole(float expected, random_stream *random) { return (uint32_t)(expected + random_unit(random)); }

static uint32_t fitted(const sim_world *world, float count) {
    return max_u(1, (uint32_t)(count * world_tank_scale(world)));
}

static float progress(const event *self, uint64_t tick) {
    return (float)(tick - self->start_tick) / (float)(self->end_tick - self->start_tick);
}

static void bring_hunters(sim_world *world, const event *self, uint32_t count, random_stream *random) {
    uint32_t slots[SIM_SPECIES_SLOTS], kinds = 0;
    for (uint32_t slot = 0; slot < SIM_SPECIES_SLOTS; slot++)
        if (world->species[slot].population && sim_species_hunts(&world->species[slot])) slots[kinds++] = slot;
    for (; kinds > 0 && count > 0; count--) {
        uint32_t slot = slots[random_below(random, kinds)];
        animal_add_school(world, slot, random_in_disc(random, self->position, self->radius), 1);
    }
}

static void bring_invaders(sim_world *world, const event *self, uint32_t count) {
    uint32_t rarest = NONE;
    for (uint32_t slot = 0; slot < SIM_SPECIES_SLOTS; slot++) {
        const sim_species *species = &world->species[slot];
        if (!species->population || sim_species_hunts(species)) continue;
        if (rarest == NONE || species->population < world->species[rarest].population) rarest = slot;
    }
    if (rarest != NONE) animal_add_school(world, rarest, self->position, count);
}

static void put_objects(sim_world *world, const event *self, sim_object_kind kind, uint32_t count,
                        random_stream *random) {
    for (uint32_t i = 0; i < count; i++) {
        vec2 place = world_clamp(world, random_in_disc(random, self->position, i == 0 ? 0 : self->radius), 20);
        capsule shape = object_shape(world, kind, scenery_open_water_near(&world->scenery, place, true), 0, random);
        if (scenery_has_room(&world->scenery, kind, shape, NULL))
            object_add(world, kind, shape)->end_tick = self->end_tick;
    }
    objects_settle(world);
}

// Each school makes for the far side of the sea, at its own depth.
static void send_schools(sim_world *world, const event *self, uint32_t count, random_stream *random) {
    const uint32_t left_for_visitors = MOST_LEADERS / 3;
    for (; count > 0 && world->leaders.count + left_for_visitors < MOST_LEADERS; count--) {
        uint32_t row = leaders_nearest_candidate(&world->leaders, &world->animals, water_point(world, 0, random), 400);
        if (row == NONE) continue;
        vec2 from = animal_position(&world->animals, row);
        vec2 goal = {from.x + copysignf(min_f(5000, world->size.x / 2), world->size.x / 2 - from.x), from.y};
        leader *lead = leaders_add(&world->leaders, &world->animals, row, self->end_tick);
        lead->migrating = true;
        course_plan(world, &lead->way, from,
                    scenery_open_water_near(&world->scenery, world_clamp(world, goal, 80), true));
    }
}

void effect_start(sim_world *world, const event *self, effect what, random_stream *random) {
    float amount = what.amount * self->strength;
    switch (what.kind) {
    case EFFECT_HUNTERS: bring_hunters(world, self, fitted(world, amount), random); break;
    case EFFECT_INVADERS: bring_invaders(world, self, fitted(world, amount)); break;
    case EFFECT_FEAST:
        food_scatter(world, what.what, self->position, self->radius, fitted(world, amount), random);
        break;
    case EFFECT_OBJECTS: put_objects(world, self, what.what, (uint32_t)ceilf(amount), random); break;
    case EFFECT_MIGRATE: send_schools(world, self, fitted(world, amount), random); break;
    default: break;
    }
}

// An object knows only when it is to go. Of the events of one kind that end then, it is the nearest's.
static bool has_put(const sim_world *world, const event *self, const object *thing) {
    float distance = vec2_distance(thing->shape.a, self->position);
    const event_store *store = &world->events;
    for (const event *other = store->active; other < store->active + store->active_count; other++)
        if (other->kind == self->kind && other->end_tick == self->end_tick &&
            vec2_distance(thing->shape.a, other->position) < distance)
            return false;
    return thing->end_tick == self->end_tick;
}

static void take_objects_away(sim_world *world, const event *self, sim_object_kind kind) {
    for (uint32_t i = world->scenery.count; i-- > 0;)
        if (world->scenery.objects[i].kind == kind && has_put(world, self, &world->scenery.objects[i]))
            scenery_remove(&world->scenery, i);
    objects_index(world);
}

static void halt_schools(sim_world *world, const event *self) {
    for (leader *lead = world->leaders.items; lead < world->leaders.items + world->leaders.count; lead++)
        if (lead->migrating && lead->end_tick == self->end_tick) lead->end_tick = world->tick;
}

void effect_cancel(sim_world *world, const event *self, effect what) {
    if (what.kind == EFFECT_OBJECTS) take_objects_away(world, self, what.what);
    if (what.kind == EFFECT_MIGRATE) halt_schools(world, self);
}

static void fling_outward(sim_world *world, vec2 centre, float from, float to, float speed) {
    for (animal_walk near = animals_near(&world->animals, centre, to); animals_next(&near);) {
        if (near.distance_squared < from * from) continue;
        vec2 outward = near.distance_squared > 0 ? near.offset : animal_velocity(&world->animals, near.row);
        reaction_startle(world, near.row, vec2_with_length(outward, speed));
    }
}

static void spread_ring(sim_world *world, const event *self, float speed) {
    float done = progress(self, world->tick), next = progress(self, world->tick + PULSE_TICKS);
    fling_outward(world, self->position, max_f(0, done * self->radius - 40), next * self->radius,
                  speed * (1 - 0.6f * done));
}

static void roll_wave(sim_world *world, const event *self, float speed, random_stream *random) {
    const animal_store *animals = &world->animals;
    rect front = {progress(self, world->tick) * world->size.x - 60, 0,
                  progress(self, world->tick + PULSE_TICKS) * world->size.x, world->size.y};
    for (grid_walk walk = grid_over(&animals->index, front); grid_next(&walk);)
        if (animal_is_alive(animals, walk.item) && rect_holds(front, animal_position(animals, walk.item)))
            reaction_startle(world, walk.item, (vec2){speed, random_between(random, -0.3f, 0.3f) * speed});
}

static void harm(sim_world *world, vec2 centre, float radius, sim_death cause, float chance, random_stream *random) {
    for (animal_walk near = animals_near(&world->animals, centre, radius); animals_next(&near);)
        if (random_chance(random, chance)) animal_kill(world, near.row, cause);
}

static void strike_bolts(sim_world *world, const event *self, uint32_t count, random_stream *random) {
    for (; count > 0; count--) {
        vec2 place = random_in_disc(random, self->position, self->radius);
        harm(world, place, 35, SIM_DEATH_LIGHTNING, 0.7f, random);
        fling_outward(world, place, 0, 180, 5);
    }
}

static void shake(sim_world *world, const event *self, float chance, random_stream *random) {
    for (animal_walk near = animals_near(&world->animals, self->position, self->radius); animals_next(&near);)
        if (random_chance(random, chance)) reaction_startle(world, near.row, vec2_scale(random_direction(random), 3));
}

static void start_frenzies(sim_world *world, const event *self) {
    const animal_store *animals = &world->animals;
    for (uint32_t i = 0; i < world->hunts.count; i++) {
        uint32_t row = animal_row(animals, world->hunts.items[i].handle);
        if (row != NONE && animals->hot.status[row].mood != SIM_MOOD_FRENZY &&
            vec2_distance(animal_position(animals, row), self->position) < self->radius)
            hunt_start_frenzy(world, row);
    }
}

void effect_pulse(sim_world *world, const event *self, effect what, random_stream *random) {
    float amount = what.amount * self->strength, share = amount * pulse_seconds;
    float tank = world_tank_scale(world);
    switch (what.kind) {
    case EFFECT_RING: spread_ring(world, self, amount); break;
    case EFFECT_WAVE: roll_wave(world, self, amount, random); break;
    case EFFECT_RAIN:
        food_scatter(world, what.what, self->position, self->radius, whole(share * tank, random), random);
        break;
    case EFFECT_SPOIL: food_spoil(world, self->position, self->radius, share, random); break;
    case EFFECT_HARM: harm(world, self->position, self->radius, what.what, share, random); break;
    case EFFECT_FEAR:
        potential_add(&world->potential, SIM_LAYER_DANGER, self->position, -4 * amount, max_f(self->radius, 50));
        break;
    case EFFECT_BOLTS: strike_bolts(world, self, whole(share, random), random); break;
    case EFFECT_SHAKE: shake(world, self, share, random); break;
    case EFFECT_FRENZY: start_frenzies(world, self); break;
    default: break;
    }
}

water_cell effect_stir(const sim_world *world, const event *self, effect what, vec2 point) {
    float amount = what.amount * self->strength;
    if (!event_def_at(self->kind)->about.global)
        amount *= max_f(0, 1 - vec2_distance_squared(point, self->position) / square_f(self->radius));
    switch (what.kind) {
    case EFFECT_HEAT: return (water_cell){.celsius = amount};
    case EFFECT_RISE: return (water_cell){.flow = {0, -amount}};
    case EFFECT_SWEEP: return (water_cell){.flow = {self->position.x < world->size.x / 2 ? amount : -amount, 0}};
    case EFFECT_WAVE: {
        float behind = (progress(self, world->tick) - point.x / world->size.x) / 0.1f;
        return (water_cell){.flow = {behind > 0 ? 0.4f * amount * max_f(0, 1 - behind) : 0, 0}};
    }
    default: return (water_cell){0};
    }
}
