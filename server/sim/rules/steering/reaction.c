#include "server/sim/rules/steering/reaction.h"

#include "common/memory.h"
#include "server/sim/kernels/kernel.h"
#include "server/sim/rules/space/detail.h"
#include "server/sim/rules/steering/following.h"
#include "server/sim/rules/steering/forces.h"
#include "server/sim/rules/steering/moving_rows.h"
#include "server/sim/rules/steering/prefetch.h"
#include "server/sim/rules/steering/senses.h"
#include "server/sim/rules/steering/shoaling.h"
#include "server/sim/rules/steering/style.h"

// In ticks. An animal in coarse detail has nobody watching, and is roused less often.
enum { AMBIENT_PERIOD = 64, COARSE_REACTION = 32, COARSE_AMBIENT_PERIOD = 128 };
enum { REACTIONS_AT_ONCE = 16 };

// Forces, in units a tick per tick.
static const float levelling = 0.005f;    // left to itself, a fish swims level
static const float wander_force = 0.014f; // the whole range of its random turn
static const float backing_force = 0.012f;

// Haste multiplies the cruising speed.
static const float flight_haste = 2, feeding_haste = 1.3f, milling_haste = 0.7f, walking_haste = 0.8f;
static const float pace_keeping = 0.9f; // the share of the way from its own speed to its species'

static const float tailwind_share = 0.6f; // of the flow along its heading, added to the speed that it wants
static const float bite_reach = 9, bite_reach_per_length = 0.3f; // units

static sim_mood mood_of(const senses *self) {
    if (senses_alarmed(self) && SETTING(self->world, flight) > 0) return SIM_MOOD_AFRAID;
    if (senses_food(self)) return SIM_MOOD_FEEDING;
    return self->life->suitor ? SIM_MOOD_COURTING : SIM_MOOD_CALM;
}

static float haste_of(const senses *self, sim_mood mood) {
    if (self->hunts) return self->world->hunts.items[self->life->hunt].haste;
    if (mood == SIM_MOOD_AFRAID) return flight_haste * life_trait(self->life, SIM_TRAIT_SPRINT);
    if (mood == SIM_MOOD_FEEDING) return feeding_haste;
    return formation_of(self) == SIM_FORMATION_MILL ? milling_haste : 1;
}

// At ease in a shoal it keeps its species' pace, or the fast would leave the slow behind.
static float cruising_speed(const senses *self, sim_mood mood) {
    float own = life_trait(self->life, SIM_TRAIT_SPEED);
    if (self->habits->walks) return walking_haste * own;
    return mood == SIM_MOOD_CALM
               ? mix_f(own, self->species->traits[SIM_TRAIT_SPEED], pace_keeping * self->habits->shoaling)
               : own;
}

// It cannot swing round like a swimmer, so it backs up when it is drawn the other way.
static void walk(const senses *self, animal_store *animals, uint32_t row, vec2 urge) {
    vec2 wish = vec2_add_scaled(urge, force_obstacles(self), -SETTING(self->world, obstacles));
    if (vec2_dot(wish, self->heading) < -backing_force)
        animal_set_velocity(animals, row, vec2_scale(self->velocity, -1));
}

static bool is_coarse(const sim_world *world, uint32_t row) {
    return world->animals.hot.form[row].rear_sight == REAR_SIGHT_COARSE;
}

static uint8_t calm_wait(bool coarse) { return (coarse ? COARSE_REACTION : CALM_WAIT) - 1; }

static uint8_t wait_of(const senses *self, sim_mood mood, bool coarse) {
    if (self->hunts) return (sim_mood_is_attack(mood) ? CHASE_WAIT : PATROL_WAIT) - 1;
    float reaction = life_trait(self->life, SIM_TRAIT_REACTION);
    if (mood == SIM_MOOD_AFRAID) return (uint8_t)(coarse ? 2 * reaction : reaction - 2);
    return mood == SIM_MOOD_FEEDING ? (uint8_t)reaction : calm_wait(coarse);
}

#define ADD_FORCE(name, weight, help) sum = vec2_add_scaled(sum, force_##name(self), SETTING(self->world, name));

static vec2 ambient_forces(const senses *self) {
    random_stream random = world_random(self->world, self->life->id, RANDOM_WANDER);
    vec2 sum = vec2_scale(vec2_perpendicular(self->heading),
                          wander_force * SETTING(self->world, wander) * (random_unit(&random) - 0.5f));
    sum.y -= levelling * self->heading.y;
    AMBIENT_FORCES(ADD_FORCE)
    return vec2_add(sum, kin_force(self));
}

static vec2 reflex_forces(const senses *self) {
    vec2 sum = self->hunts ? self->world->hunts.items[self->life->hunt].drive : (vec2){0};
    REFLEX_FORCES(ADD_FORCE)
    return sum;
}

// Its waits tile time, so once in every period one of them holds the tick that is its own.
static bool ambience_is_due(const sim_world *world, uint32_t row, uint32_t wait) {
    uint32_t period = is_coarse(world, row) ? COARSE_AMBIENT_PERIOD : AMBIENT_PERIOD;
    return ((world->animals.hot.handle[row] - (uint32_t)world->tick) & (period - 1)) <= wait;
}

// One animal's reaction, between its steps.
typedef struct {
    senses senses;
    uint32_t row;
    sim_mood mood;
    uint8_t wait;
    bool ambient, changes_style;
} reaction;

static void choose_mood(reaction *step, uint32_t ticks) {
    senses *self = &step->senses;
    sim_mood before = self->world->animals.hot.status[step->row].mood;
    sense_meals(self, step->row);
    step->mood = self->hunts ? before : mood_of(self);
    step->wait = wait_of(self, step->mood, is_coarse(self->world, step->row));
    step->ambient = ambience_is_due(self->world, step->row, step->wait | (ticks - 1)); // a wait lasts whole moves
    step->changes_style = step->ambient | (step->mood != before) | self->hunts;
}

// Returns whether it bites, and at what.
static bool act(sim_world *world, const reaction *step, meal_claim *claim) {
    animal_columns *hot = &world->animals.hot;
    const senses *self = &step->senses;
    const life *own = self->life;
    uint32_t row = step->row;
    sim_mood mood = step->mood;
    uint8_t wait = step->wait;
    vec2 urge = vec2_add(own->ambient, reflex_forces(self));
    following led = follow_leaders(self, row);
    if (led.speed > 0) urge = vec2_add(vec2_add_scaled(urge, own->ambient, -following_devotion), led.force);
    if (self->habits->walks) walk(self, &world->animals, row, urge);
    float tailwind = vec2_dot(water_cell_at(&world->water, self->position)->flow, self->heading);
    float speed = cruising_speed(self, mood) * SETTING(world, pace) * haste_of(self, mood) +
                  tailwind_share * SETTING(world, current) * tailwind;
    if (led.speed > 0) speed = mood == SIM_MOOD_AFRAID ? max_f(speed, led.speed) : led.speed;

    bool at_ease = mood == SIM_MOOD_CALM && urge.x == own->ambient.x && urge.y == own->ambient.y && led.speed == 0;
    wait |= at_ease * WAIT_AT_EASE | (self->hunger > 0) * WAIT_HUNGRY;
    hot->urge_x[row] = urge.x;
    hot->urge_y[row] = urge.y;
    hot->status[row] =
        (animal_status){.slot = (uint8_t)self->slot,
                        .mood = (uint8_t)mood,
                        .wait = wait,
                        .wanted_speed = (uint8_t)(clamp_f(speed, 0, SIM_TOP_SPEED) * SPEED_STEPS + 0.5f)};
    *claim = (meal_claim){row, hot->handle[row], self->food, self->seaweed};
    return senses_food(self) && vec2_dot(self->food_offset, self->food_offset) <
                                    square_f(bite_reach + bite_reach_per_length * (float)own->length);
}

// Each step is taken for all before the next. The processor then overlaps several animals' roots and divisions, and
// meets fewer branches that it cannot foresee. Returns how many claims it has added.
static uint32_t react(sim_world *world, const uint32_t *rows, uint32_t count, uint32_t ticks, meal_claim *claims) {
    reaction all[REACTIONS_AT_ONCE], *restyled[REACTIONS_AT_ONCE], *renewed[REACTIONS_AT_ONCE];
    uint32_t living = 0, restyled_count = 0, renewed_count = 0, claim_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (!animal_is_alive(&world->animals, rows[i])) continue;
        senses *self = &all[living].senses;
        all[living++].row = rows[i];
        sense_self(self, world, rows[i]);
        __builtin_prefetch(&world->hunts.items[self->hunts ? self->life->hunt : 0].drive);
    }
    for (uint32_t i = 0; i < living; i++) sense_danger(&all[i].senses);
    for (uint32_t i = 0; i < living; i++) {
        choose_mood(&all[i], ticks);
        restyled[restyled_count] = renewed[renewed_count] = &all[i];
        restyled_count += all[i].changes_style;
        renewed_count += all[i].ambient;
    }
    bool tiered = detail_is_tiered(world);
    for (uint32_t i = 0; i < restyled_count; i++) sense_detail(&restyled[i]->senses, tiered);
    for (uint32_t i = 0; i < renewed_count; i++) sense_ambience(&renewed[i]->senses);
    for (uint32_t i = 0; i < renewed_count; i++)
        animal_life(&world->animals, renewed[i]->row)->ambient = ambient_forces(&renewed[i]->senses);
    for (uint32_t i = 0; i < restyled_count; i++)
        set_style(&restyled[i]->senses, &world->animals.hot, restyled[i]->row, restyled[i]->mood);
    for (uint32_t i = 0; i < living; i++) claim_count += act(world, &all[i], claims + claim_count);
    return claim_count;
}

// Whether a glance shows nothing that a full reaction could answer. It reads no more than the row and some small maps.
static bool stays_at_ease(const sim_world *world, uint32_t row, uint32_t next_wait) {
    const animal_columns *hot = &world->animals.hot;
    uint32_t cell = hot->cell[row], wait = hot->status[row].wait;
    uint32_t reasons = (~wait & WAIT_AT_EASE) | world->alerts.cells[cell] | world->scenery.near[cell];
    reasons |= sees_food(world, row, wait & WAIT_HUNGRY);
    reasons |= ambience_is_due(world, row, next_wait);
    return !reasons;
}

// Lets those whose wait is over glance round. Lists the ones that must react in full, and counts them.
static uint32_t list_roused(sim_world *world, row_range rows, uint32_t ticks, uint32_t roused[ANIMAL_BLOCK]) {
    animal_status *status = world->animals.hot.status;
    uint32_t glancing = world->kernel->count_down(status, rows, ticks, roused), count = 0;
    for (uint32_t i = 0; i < glancing; i++) {
        uint32_t row = roused[count] = roused[i];
        uint8_t next_wait = calm_wait(is_coarse(world, row));
        count += !stays_at_ease(world, row, next_wait);
        status[row].wait |= next_wait;
    }
    return count;
}

PREFETCHER fetch_for_reaction(const sim_world *world, uint32_t row, uint32_t ticks) {
    __builtin_prefetch(animal_life(&world->animals, row));
    bool coarse = is_coarse(world, row);
    if (ambience_is_due(world, row, calm_wait(coarse) | (ticks - 1))) ambience_fetch(world, row, ticks > 1);
}

static void react_rows(void *context, row_range rows, uint32_t ticks) {
    sim_world *world = context;
    const animal_store *animals = &world->animals;
    // At full detail the sums of the block before have fetched them, and so may the reactions of a block that strides.
    if (world->round.under_way && (ticks == 1 || rows.end - rows.first < ANIMAL_BLOCK)) rows_fetch(animals, rows);
    uint32_t due[ANIMAL_BLOCK], due_count = list_roused(world, rows, ticks, due);
    uint32_t block = rows.first / ANIMAL_BLOCK, claim_count = world->scratch.claims.counts[block];
    meal_claim *claims = world->scratch.claims.claims + (size_t)block * ANIMAL_BLOCK;
    row_range next = {rows.end, ticks > 1 ? min_u(rows.end + ANIMAL_BLOCK, animals->count.sorted) : rows.end};
    uint32_t fetched_each = LINE_ROWS * (1 + ANIMAL_BLOCK / LINE_ROWS / (due_count + 1)), fetched = 0;
    for (uint32_t first = 0; first < due_count; first += REACTIONS_AT_ONCE) {
        for (; fetched < min_u(first + 2 * REACTIONS_AT_ONCE, due_count); fetched++) {
            fetch_for_reaction(world, due[fetched], ticks);
            rows_fetch(animals, (row_range){next.first, min_u(next.first + fetched_each, next.end)});
            next.first += fetched_each;
        }
        claim_count +=
            react(world, due + first, min_u(due_count - first, REACTIONS_AT_ONCE), ticks, claims + claim_count);
    }
    rows_fetch(animals, next);
    assert(claim_count <= ANIMAL_BLOCK);
    world->scratch.claims.counts[block] = claim_count;
}

void animals_react(sim_world *world, uint32_t block) { for_moving_rows(world, block, react_rows, world); }

void reaction_startle(sim_world *world, uint32_t row, vec2 velocity) {
    animal_store *animals = &world->animals;
    assert(animal_is_alive(animals, row));
    animal_status *status = &animals->hot.status[row];
    velocity = vec2_limit(velocity, SIM_TOP_SPEED);
    animal_set_velocity(animals, row, velocity);
    animals->hot.urge_x[row] = animals->hot.urge_y[row] = 0;
    status->wanted_speed = (uint8_t)(vec2_length(velocity) * SPEED_STEPS);
    status->wait = (uint8_t)(CALM_WAIT + animals->hot.handle[row] % CALM_WAIT);
    if (!animal_hunts(animals, row)) status->mood = SIM_MOOD_AFRAID;
}
