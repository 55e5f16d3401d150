#include "server/sim/life/predators.h"

#include "common/memory.h"
#include "server/sim/life/biology.h"
#include "server/sim/world.h"

#include <stdlib.h>

static const float chase_seconds = 4, quick_kill_seconds = 6, waypoint_reach = 30;
static const float chase_pace = 2.5f, frenzy_pace = 3, rest_pace = 0.7f;

void hunts_create(sim_world *world) {
    hunt_store *hunts = &world->hunts;
    hunts->capacity = min_u(world->animals.row_capacity, world->fish / 8 + 2000);
    hunts->items = memory_zeroed(hunts->capacity, sizeof *hunts->items);
    hunts->rows = memory_zeroed(world->animals.row_capacity + ANIMAL_BLOCK, sizeof *hunts->rows);
    hunts->block_counts = memory_zeroed(world->animals.row_capacity / ANIMAL_BLOCK + 1, sizeof *hunts->block_counts);
    hunts->deciding = memory_zeroed(hunts->capacity, sizeof *hunts->deciding);
}

void hunts_destroy(sim_world *world) {
    hunt_store *hunts = &world->hunts;
    free(hunts->items);
    free(hunts->deciding);
    free(hunts->rows);
    free(hunts->block_counts);
}

uint32_t hunt_begin(sim_world *world, uint32_t handle, vec2 home) {
    world->hunts.items[world->hunts.count] = (hunt){.handle = handle, .quarry = NONE, .home = home, .pace = 1};
    return world->hunts.count++;
}

void hunt_end(sim_world *world, uint32_t index) {
    hunt_store *hunts = &world->hunts;
    hunts->items[index] = hunts->items[--hunts->count];
    world->animals.lives[hunts->items[index].handle].hunt = index;
}

// One hunter, while it decides.
typedef struct {
    sim_world *world;
    hunt *hunt;
    life *life;
    animal_status *status;
    vec2 position, velocity;
    random_stream random;
} hunter;

static hunter hunter_at(sim_world *world, uint32_t row) {
    animal_store *animals = &world->animals;
    life *own = animal_life(animals, row);
    return (hunter){world,
                    &world->hunts.items[own->hunt],
                    own,
                    &animals->hot.status[row],
                    animal_position(animals, row),
                    animal_velocity(animals, row),
                    world_random(world, own->id, RANDOM_HUNT)};
}

static void enter(hunter *self, sim_mood state, float seconds) {
    self->status->mood = (uint8_t)state;
    self->hunt->until_tick = self->world->tick + ticks_of(seconds);
    if (state == SIM_MOOD_PATROL || state == SIM_MOOD_REST) self->hunt->quarry = NONE;
}

void hunt_start_frenzy(sim_world *world, uint32_t row) {
    hunter self = hunter_at(world, row);
    self.hunt->quick_kills = 0;
    enter(&self, SIM_MOOD_FRENZY, SETTING(world, frenzy_seconds));
}

// Picks the nearest edible animal that it can see and reach.
static bool pick_quarry(hunter *self, float range) {
    const sim_world *world = self->world;
    const animal_store *animals = &world->animals;
    uint32_t best = NONE, salt = (uint32_t)random_bits(&self->random);
    float nearest = range * range;
    for (animal_walk near = animals_sampled(animals, self->position, range, 32, salt); animals_next(&near);) {
        uint32_t slot = animals->hot.status[near.row].slot;
        if (!species_eats(&world->relations, self->status->slot, slot)) continue;
        const sim_species *prey = &world->species[slot];
        float hidden = prey->traits[SIM_TRAIT_STEALTH] + (prey->defence == SIM_DEFENCE_CAMOUFLAGE ? 0.15f : 0);
        float seems = near.distance_squared / square_f(1 - 0.7f * hidden);
        if (seems >= nearest) continue;
        best = near.row;
        nearest = seems;
    }
    if (best == NONE) return false;
    vec2 seen = animal_position(animals, best);
    if (scenery_shelters(&world->scenery, seen) || !scenery_line_is_clear(&world->scenery, self->position, seen))
        return false;
    self->hunt->quarry = animals->hot.handle[best];
    self->hunt->quarry_id = animal_life(animals, best)->id;
    return true;
}

static bool escapes(hunter *self, uint32_t prey_row) {
    static const float defences[SIM_DEFENCE_COUNT] = {
        [SIM_DEFENCE_SCHOOLING] = 0.15f, [SIM_DEFENCE_SHELL] = 0.25f, [SIM_DEFENCE_INK] = 0.6f,
        [SIM_DEFENCE_SPINES] = 0.25f,    [SIM_DEFENCE_STING] = 0.4f,  [SIM_DEFENCE_CAMOUFLAGE] = 0.15f,
    };
    const animal_store *animals = &self->world->animals;
    float armour = life_trait(animal_life(animals, prey_row), SIM_TRAIT_ARMOUR);
    float caught = 1 - min_f(0.9f, 0.8f * armour / life_trait(self->life, SIM_TRAIT_BITE));
    caught *= 1 - defences[self->world->species[animals->hot.status[prey_row].slot].defence];
    return !random_chance(&self->random, caught);
}

static void strike(hunter *self, uint32_t prey_row) {
    sim_world *world = self->world;
    hunt *own = self->hunt;
    bool frenzied = self->status->mood == SIM_MOOD_FRENZY;
    own->quarry = NONE;
    if (escapes(self, prey_row)) {
        if (!frenzied) enter(self, SIM_MOOD_REST, 1);
        return;
    }
    float relative_size = (float)animal_life(&world->animals, prey_row)->length / (float)self->life->length;
    life_eat(world, self->life, 0.38f + 0.7f * relative_size);
    animal_kill(world, prey_row, SIM_DEATH_PREDATION);
    own->quick_kills = world->tick < own->kill_tick + ticks_of(quick_kill_seconds) ? own->quick_kills + 1 : 1;
    own->kill_tick = world->tick;
    // A territory follows the prey.
    own->home = vec2_mix(own->home, self->position, 0.5f);
    if (frenzied) return;
    if ((float)own->quick_kills >= SETTING(world, frenzy_kills))
        hunt_start_frenzy(world, world->animals.row_of[own->handle]);
    else if (life_hunger(self->life) > 0)
        enter(self, SIM_MOOD_PATROL, 0);
    else
        enter(self, SIM_MOOD_REST, 6);
}

// Returns false when the quarry is gone, out of range or safe.
static bool pursue(hunter *self, float pace) {
    sim_world *world = self->world;
    const animal_store *animals = &world->animals;
    uint32_t row = animal_row_if_same(animals, self->hunt->quarry, self->hunt->quarry_id);
    if (row == NONE) return false;
    vec2 prey = animal_position(animals, row), prey_velocity = animal_velocity(animals, row);
    float distance = vec2_distance(prey, self->position);
    if (distance > SETTING(world, lose_radius) || scenery_shelters(&world->scenery, prey)) return false;

    // Its jaws sweep the whole of its path past the prey since it last looked, so no speed carries it through.
    float ticks = (float)max_u(CHASE_THOUGHT, round_ticks(&world->round));
    vec2 closing = vec2_scale(vec2_sub(self->velocity, prey_velocity), ticks);
    capsule jaws = {vec2_sub(self->position, closing), self->position, 6 + 0.3f * (float)self->life->length};
    if (capsule_distance(jaws, prey) < 0) {
        if (!scenery_line_is_clear(&world->scenery, self->position, prey)) return false;
        strike(self, row);
        return true;
    }
    self->hunt->pace =
        pace * max_f(1, life_trait(self->life, SIM_TRAIT_SPRINT) / life_trait(self->life, SIM_TRAIT_SPEED));
    float speed = self->hunt->pace * life_trait(self->life, SIM_TRAIT_SPEED);
    vec2 intercept = vec2_add_scaled(prey, prey_velocity, min_f(distance / speed, 25));
    vec2 wanted = vec2_with_length(vec2_sub(intercept, self->position), speed);
    self->hunt->drive = vec2_limit(vec2_scale(vec2_sub(wanted, self->velocity), 0.1f), 0.2f);
    return true;
}

static vec2 next_waypoint(hunter *self) {
    const sim_world *world = self->world;
    float depth = life_trait(self->life, SIM_TRAIT_DEPTH) * world->size.y, band = 0.3f * world->size.y;
    vec2 *home = &self->hunt->home;
    home->y = mix_f(home->y, clamp_f(home->y, depth - band, depth + band), 0.3f);
    vec2 point = random_in_disc(&self->random, *home, min_f(SETTING(world, territory), world->size.y / 2));
    return scenery_open_water_near(world, world_clamp(world, point, 70), true);
}

static void patrol(hunter *self) {
    hunt *own = self->hunt;
    if (life_hunger(self->life) > 0.2f && pick_quarry(self, 1.4f * life_trait(self->life, SIM_TRAIT_SIGHT))) {
        enter(self, SIM_MOOD_CHASE, chase_seconds);
        return;
    }
    own->pace = 1;
    if (!course_is_under_way(&own->way, self->position, waypoint_reach))
        course_plan(self->world, &own->way, self->position, next_waypoint(self));
    own->drive = vec2_scale(course_follow(self->world, &own->way, self->position, self->velocity), 0.05f);
    // Courtship takes over, and the patrol starts afresh from wherever it leads.
    if (self->life->suitor) {
        own->drive = (vec2){0};
        own->home = self->position;
        own->way = (course){0};
    }
}

static void frenzy(hunter *self) {
    potential_add(&self->world->potential, SIM_LAYER_DANGER, self->position, -5, 180);
    if (pursue(self, frenzy_pace)) return;
    self->hunt->pace = frenzy_pace;
    self->hunt->drive = (vec2){0};
    pick_quarry(self, 2.8f * life_trait(self->life, SIM_TRAIT_SIGHT));
}

static void think(sim_world *world, uint32_t row) {
    hunter self = hunter_at(world, row);
    bool over = world->tick >= self.hunt->until_tick;
    switch (self.status->mood) {
    case SIM_MOOD_CHASE:
        if (over || !pursue(&self, chase_pace)) enter(&self, SIM_MOOD_REST, 1);
        break;
    case SIM_MOOD_FRENZY:
        if (over)
            enter(&self, SIM_MOOD_REST, 10);
        else
            frenzy(&self);
        break;
    case SIM_MOOD_REST:
        self.hunt->pace = rest_pace;
        self.hunt->drive = (vec2){0};
        if (over) enter(&self, SIM_MOOD_PATROL, 0);
        break;
    default: patrol(&self);
    }
}

static void list_block(void *context, uint32_t block) {
    sim_world *world = context;
    row_range rows = block_rows(block, world->animals.count.sorted);
    world->hunts.block_counts[block] =
        world->kernel->find_hunters(world->animals.hot.status, rows, world->hunts.rows + rows.first);
}

static uint32_t list_hunters(sim_world *world) {
    hunt_store *hunts = &world->hunts;
    world_for_blocks(world, world->animals.count.sorted, list_block, world);
    return world_join_lists(hunts->rows, sizeof *hunts->rows, hunts->block_counts, world->animals.count.sorted);
}

// Each step of the way from a row to its hunt is fetched a few hunters ahead of the next.
PREFETCHER fetch_early(const sim_world *world, const uint32_t *due, const uint32_t *last) {
    const animal_store *animals = &world->animals;
    if (due + 9 <= last) __builtin_prefetch(&animals->hot.handle[due[9]]);
    if (due + 6 <= last) __builtin_prefetch(animal_life(animals, due[6]));
    if (due + 3 > last) return;
    const char *own = (const char *)&world->hunts.items[animal_life(animals, due[3])->hunt];
    for (size_t offset = 0; offset < sizeof(hunt); offset += 64) __builtin_prefetch(own + offset);
    animal_fetch_early(animals, due[3]);
}

void predators_step(sim_world *world) {
    if (!round_is_at(&world->round, BEAT_HUNT)) return;
    const animal_store *animals = &world->animals;
    uint32_t hunters = world->hunts.row_count = list_hunters(world);
    uint32_t *rows = world->hunts.rows, *due = world->hunts.deciding, due_count = 0;
    for (uint32_t i = 0; i < hunters; i++) {
        due[due_count] = rows[i];
        due_count += (animals->hot.status[rows[i]].wait & WAIT_TICKS) < round_ticks(&world->round);
    }
    for (uint32_t i = 0; i < due_count; i++) {
        fetch_early(world, due + i, due + due_count - 1);
        if (animal_is_alive(animals, due[i])) think(world, due[i]);
    }
    threats_renew(world, rows, hunters);
}
