#include "server/sim/rules/hunting/hunters.h"

#include "server/sim/rules/hunting/strike.h"
#include "server/sim/rules/life/vitals.h"
#include "server/sim/rules/space/course.h"
#include "server/sim/rules/space/home.h"
#include "server/sim/world.h"

// Seconds.
static const float chase_seconds = 4, quick_kill_seconds = 6;
static const float rest_after_miss = 1, rest_after_meal = 6, rest_after_frenzy = 10;

// Haste multiplies the cruising speed.
static const float chase_haste = 2.5f, frenzy_haste = 3, rest_haste = 0.7f;

// Finding prey.
static const float hunting_hunger = 0.2f;                    // of 1
static const float patrol_sight = 1.4f, frenzy_sight = 2.8f; // times its own
static const float camouflage_stealth = 0.15f;               // added to the trait
static const float range_lost_to_stealth = 0.7f;             // the share, at a stealth of 1
static const float favourite_nearness = 0.6f;                // what it last caught seems this much as far
enum { MOST_PREY_SEEN = 32 };

// The chase.
static const float longest_intercept = 25; // ticks ahead of the prey that it aims
static const float chase_gain = 0.1f;      // the share of the error in its velocity that it corrects in a tick
static const float most_chase_force = 0.2f, patrol_force = 0.05f; // units a tick per tick
static const float jaw_reach = 6, jaw_reach_per_length = 0.3f;    // units

// Its territory.
static const float home_shift_per_kill = 0.5f, home_shift_per_waypoint = 0.3f; // shares of the way
static const float waypoint_reach = 30, waypoint_inset = 70;                   // units

// What a frenzy adds to the potential field's danger, and within how many units.
static const float frenzy_danger = -5, frenzy_danger_radius = 180;

// One hunter, while it decides.
typedef struct {
    sim_world *world;
    hunt *hunt;
    life *life;
    draft_decision *draft; // NULL when it is its turn, and it may change the world
    uint8_t *mood;
    uint32_t row, slot;
    vec2 position, velocity;
    random_stream random;
} hunter;

static hunter hunter_at(sim_world *world, uint32_t row, draft_decision *draft) {
    animal_store *animals = &world->animals;
    life *own = animal_life(animals, row);
    assert(animal_hunts(animals, row) && world->hunts.items[own->hunt].handle == animals->hot.handle[row]);
    return (hunter){world,
                    &world->hunts.items[own->hunt],
                    own,
                    draft,
                    draft ? &draft->mood : &animals->hot.status[row].mood,
                    row,
                    animals->hot.status[row].slot,
                    animal_position(animals, row),
                    animal_velocity(animals, row),
                    world_random(world, own->id, RANDOM_HUNT)};
}

static void enter(hunter *self, sim_mood state, float seconds) {
    *self->mood = (uint8_t)state;
    self->hunt->until_tick = self->world->tick + ticks_of(seconds);
    if (state == SIM_MOOD_PATROL || state == SIM_MOOD_REST) self->hunt->quarry = NONE;
}

// True for a draft, which then stands for nothing.
static bool must_wait_for_turn(hunter *self) { return self->draft && (self->draft->needs_turn = true); }

static void rely_on(hunter *self, uint32_t row) {
    if (self->draft) self->draft->relied_on = row;
}

void hunt_start_frenzy(sim_world *world, uint32_t row) {
    hunter self = hunter_at(world, row, NULL);
    self.hunt->quick_kills = 0;
    enter(&self, SIM_MOOD_FRENZY, SETTING(world, frenzy_seconds));
}

// Picks the edible animal that it can see and reach, and that seems nearest. The plain, the familiar and those of the
// size that it is made for seem nearer than they are.
static bool pick_quarry(hunter *self, float range) {
    const sim_world *world = self->world;
    const animal_store *animals = &world->animals;
    uint32_t best = NONE, salt = (uint32_t)random_bits(&self->random);
    const sim_species *own = &world->species[self->slot];
    float nearest = range * range;
    for (animal_walk near = animals_sampled(animals, self->position, range, MOST_PREY_SEEN, salt);
         animals_next(&near);) {
        uint32_t slot = animals->hot.status[near.row].slot;
        if (!species_eats(&world->relations, self->slot, slot)) continue;
        const sim_species *prey = &world->species[slot];
        float hidden =
            prey->traits[SIM_TRAIT_STEALTH] + (prey->defence == SIM_DEFENCE_CAMOUFLAGE ? camouflage_stealth : 0);
        float appeal =
            (1 - range_lost_to_stealth * hidden) *
            diet_prey_fit(own->genome[SIM_GENE_PREY_SIZE], own->traits[SIM_TRAIT_SIZE], prey->traits[SIM_TRAIT_SIZE]);
        if (prey->id == self->hunt->favourite) appeal /= favourite_nearness;
        float seems = near.distance_squared / square_f(appeal);
        if (seems >= nearest) continue;
        best = near.row;
        nearest = seems;
    }
    if (best == NONE) return false;
    rely_on(self, best); // the death of any other would not change its choice
    vec2 seen = animal_position(animals, best);
    if (scenery_shelters(&world->scenery, seen) || !scenery_line_is_clear(&world->scenery, self->position, seen))
        return false;
    self->hunt->quarry = animals->hot.handle[best];
    self->hunt->quarry_id = animal_life(animals, best)->id;
    return true;
}

static float jaw_reach_of(const life *self) { return jaw_reach + jaw_reach_per_length * (float)self->length; }

static void strike(hunter *self, uint32_t prey_row) {
    sim_world *world = self->world;
    hunt *own = self->hunt;
    bool frenzied = *self->mood == SIM_MOOD_FRENZY;
    own->quarry = NONE;
    uint32_t row = self->row;
    if (!random_chance(&self->random, strike_chance(world, row, prey_row))) {
        if (!frenzied) enter(self, SIM_MOOD_REST, rest_after_miss);
        return;
    }
    own->favourite = world->species[world->animals.hot.status[prey_row].slot].id;
    strike_swallow(world, row, prey_row, jaw_reach_of(self->life));
    own->quick_kills = world->tick < own->kill_tick + ticks_of(quick_kill_seconds) ? own->quick_kills + 1 : 1;
    own->kill_tick = world->tick;
    // A territory follows the prey.
    own->home = vec2_mix(own->home, self->position, home_shift_per_kill);
    if (frenzied) return;
    if ((float)own->quick_kills >= SETTING(world, frenzy_kills))
        hunt_start_frenzy(world, row);
    else if (life_hunger(self->life) > 0)
        enter(self, SIM_MOOD_PATROL, 0);
    else
        enter(self, SIM_MOOD_REST, rest_after_meal);
}

// Returns false when the quarry is gone, out of range or safe.
static bool pursue(hunter *self, float haste) {
    sim_world *world = self->world;
    const animal_store *animals = &world->animals;
    uint32_t row = animal_row_if_same(animals, self->hunt->quarry, self->hunt->quarry_id);
    if (row == NONE) return false;
    vec2 prey = animal_position(animals, row), prey_velocity = animal_velocity(animals, row);
    float distance = vec2_distance(prey, self->position);
    if (distance > SETTING(world, lose_radius) || scenery_shelters(&world->scenery, prey)) return false;

    // Its jaws sweep the whole of its path past the prey since it last looked, so no speed carries it through.
    float ticks = (float)max_u(CHASE_WAIT, round_ticks(&world->round));
    vec2 closing = vec2_scale(vec2_sub(self->velocity, prey_velocity), ticks);
    capsule jaws = {vec2_sub(self->position, closing), self->position, jaw_reach_of(self->life)};
    if (capsule_distance(jaws, prey) < 0) {
        if (!scenery_line_is_clear(&world->scenery, self->position, prey)) return false;
        if (!must_wait_for_turn(self)) strike(self, row);
        return true;
    }
    rely_on(self, row);
    self->hunt->haste =
        haste * max_f(1, life_trait(self->life, SIM_TRAIT_SPRINT) / life_trait(self->life, SIM_TRAIT_SPEED));
    float speed = self->hunt->haste * life_trait(self->life, SIM_TRAIT_SPEED);
    vec2 intercept = vec2_add_scaled(prey, prey_velocity, min_f(distance / speed, longest_intercept));
    vec2 wanted = vec2_with_length(vec2_sub(intercept, self->position), speed);
    self->hunt->drive = vec2_limit(vec2_scale(vec2_sub(wanted, self->velocity), chase_gain), most_chase_force);
    return true;
}

static vec2 next_waypoint(hunter *self) {
    const sim_world *world = self->world;
    uint32_t slot = self->slot;
    float depth = life_trait(self->life, SIM_TRAIT_DEPTH);
    vec2 *home = &self->hunt->home;
    *home = vec2_mix(*home, home_water_near(world, slot, depth, *home), home_shift_per_waypoint);
    vec2 point = random_in_disc(&self->random, *home, min_f(SETTING(world, territory), world->size.y / 2));
    // One that keeps to the bed still takes its time over a long way back.
    if (world->relations.habits[slot].keeps_to_bed)
        point = vec2_add(
            point, vec2_limit(vec2_sub(home_water_near(world, slot, depth, point), point), SETTING(world, territory)));
    return scenery_open_water_near(&world->scenery, world_clamp(world, point, waypoint_inset), true);
}

static void patrol(hunter *self) {
    hunt *own = self->hunt;
    if (life_hunger(self->life) > hunting_hunger &&
        pick_quarry(self, patrol_sight * life_trait(self->life, SIM_TRAIT_SIGHT))) {
        enter(self, SIM_MOOD_CHASE, chase_seconds);
        return;
    }
    own->haste = 1;
    if (!course_is_under_way(&own->way, self->position, waypoint_reach)) {
        if (must_wait_for_turn(self)) return;
        course_plan(self->world, &own->way, self->position, next_waypoint(self));
    }
    vec2 pull;
    if (!course_try_to_follow(self->world, &own->way, self->position, self->velocity, &pull)) {
        if (must_wait_for_turn(self)) return;
        pull = course_follow(self->world, &own->way, self->position, self->velocity);
    }
    own->drive = vec2_scale(pull, patrol_force);
    // Courtship takes over, and the patrol starts afresh from wherever it leads.
    if (self->life->suitor) {
        own->drive = (vec2){0};
        own->home = self->position;
        own->way = (course){0};
    }
}

static void spread_danger(sim_world *world, vec2 position) {
    potential_add(&world->potential, SIM_LAYER_DANGER, position, frenzy_danger, frenzy_danger_radius);
}

static void frenzy(hunter *self) {
    if (self->draft)
        self->draft->spreads_danger = true;
    else
        spread_danger(self->world, self->position);
    if (pursue(self, frenzy_haste)) return;
    self->hunt->haste = frenzy_haste;
    self->hunt->drive = (vec2){0};
    pick_quarry(self, frenzy_sight * life_trait(self->life, SIM_TRAIT_SIGHT));
}

static void decide(sim_world *world, uint32_t row, draft_decision *draft) {
    hunter self = hunter_at(world, row, draft);
    bool over = world->tick >= self.hunt->until_tick;
    switch (*self.mood) {
    case SIM_MOOD_CHASE:
        if (over || !pursue(&self, chase_haste)) enter(&self, SIM_MOOD_REST, rest_after_miss);
        break;
    case SIM_MOOD_FRENZY:
        if (over)
            enter(&self, SIM_MOOD_REST, rest_after_frenzy);
        else
            frenzy(&self);
        break;
    case SIM_MOOD_REST:
        self.hunt->haste = rest_haste;
        self.hunt->drive = (vec2){0};
        if (over) enter(&self, SIM_MOOD_PATROL, 0);
        break;
    default: patrol(&self);
    }
}

void hunter_draft(sim_world *world, uint32_t row, draft_decision *draft, hunt *before) {
    *before = world->hunts.items[animal_life(&world->animals, row)->hunt];
    *draft = (draft_decision){.relied_on = row, .mood = world->animals.hot.status[row].mood};
    decide(world, row, draft);
}

void hunter_take_turn(sim_world *world, uint32_t row, const draft_decision *draft, const hunt *before) {
    animal_store *animals = &world->animals;
    if (!draft->needs_turn && animal_is_alive(animals, row) && animal_is_alive(animals, draft->relied_on)) {
        animals->hot.status[row].mood = draft->mood;
        if (draft->spreads_danger) spread_danger(world, animal_position(animals, row));
        return;
    }
    world->hunts.items[animals->lives[before->handle].hunt] = *before;
    if (animal_is_alive(animals, row)) decide(world, row, NULL);
}
