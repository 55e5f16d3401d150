// Each kind of input has a check, which changes nothing, and an action, which cannot fail.
#include "common/memory.h"
#include "common/spelling.h"
#include "server/sim/events/catalogue.h"
#include "server/sim/objects/objects.h"
#include "server/sim/world.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

static const float leading_range = 200;

typedef const char *name_source(const sim_world *world, uint32_t index); // NULL past the last; "" to skip one

static const char *food_name(const sim_world *world, uint32_t index) {
    (void)world;
    return index < SIM_FOOD_KIND_COUNT ? sim_food_kind_names[index] : NULL;
}

static const char *object_name(const sim_world *world, uint32_t index) {
    (void)world;
    return index < SIM_OBJECT_KIND_COUNT ? sim_object_kind_names[index] : NULL;
}

static const char *event_name(const sim_world *world, uint32_t index) {
    (void)world;
    return sim_event_kind_at(index) ? sim_event_kind_at(index)->name : NULL;
}

static const char *preset_name(const sim_world *world, uint32_t index) {
    (void)world;
    return sim_preset_name(index);
}

static const char *setting_name(const sim_world *world, uint32_t index) {
    (void)world;
    return sim_setting_at(index) ? sim_setting_at(index)->key : NULL;
}

static const char *living_species_name(const sim_world *world, uint32_t index) {
    if (index >= SIM_SPECIES_SLOTS) return NULL;
    return world->species[index].population ? world->species[index].name : "";
}

// An input that is being checked, and what the check has worked out for the action.
typedef struct {
    const sim_input *input;
    uint32_t index; // of the thing that the input names
    float amount;
    capsule shape;
} request;

static bool look_up(const sim_world *world, request *self, name_source *names, const char *noun, failure *why) {
    const char *typed = self->input->name;
    spelling guess = spelling_of(typed);
    char choices[160] = "";
    size_t used = 0;
    for (self->index = 0; names(world, self->index); self->index++) {
        const char *name = names(world, self->index);
        if (!*name) continue;
        if (strcasecmp(name, typed) == 0) return true;
        spelling_consider(&guess, name);
        if (used + strlen(name) + 8 < sizeof choices)
            used += (size_t)snprintf(choices + used, sizeof choices - used, "%s%s", used ? ", " : "", name);
    }
    if (guess.nearest) return fail(why, FAILURE_NOT_FOUND, "there is no %s '%s'%s", noun, typed, spelling_hint(&guess));
    return fail(why, FAILURE_NOT_FOUND, "there is no %s '%s'; choices include %s", noun, typed, choices);
}

static bool check_position(const sim_world *world, request *self, failure *why) {
    vec2 point = self->input->position;
    if (point.x >= 0 && point.x <= world->size.x && point.y >= 0 && point.y <= world->size.y) return true;
    return fail(why, FAILURE_BAD_REQUEST, "(%g, %g) is outside the world: x runs from 0 to %g, and y from 0 to %g",
                point.x, point.y, world->size.x, world->size.y);
}

static bool take_amount(request *self, const char *noun, float usual, float least, float most, failure *why) {
    self->amount = self->input->amount == 0 ? usual : (float)self->input->amount;
    if (self->amount >= least && self->amount <= most) return true;
    return fail(why, FAILURE_BAD_REQUEST, "the %s must be from %g to %g, not %g", noun, least, most,
                self->input->amount);
}

static void record_input(sim_world *world, const sim_input *input, bool placed, uint32_t species, const char *what,
                         double number) {
    char figure[32] = "";
    if (!isnan(number)) snprintf(figure, sizeof figure, " %g", number);
    record_happening(world, sim_input_kind_names[input->kind], input->source, placed ? &input->position : NULL, species,
                     "%s%s", what, figure);
}

static bool check_feed(const sim_world *world, request *self, failure *why) {
    self->index = SIM_FOOD_PELLETS;
    return check_position(world, self, why) && take_amount(self, "amount", 40, 1, 1000, why) &&
           (!*self->input->name || look_up(world, self, food_name, "food", why));
}

static sim_outcome feed(sim_world *world, const request *self) {
    random_stream random = world_random(world, world->inputs, RANDOM_INPUT);
    uint32_t count = food_scatter(world, self->index, self->input->position, 8 * sqrtf(self->amount),
                                  (uint32_t)self->amount, &random);
    // The splash is noticed at once, before the scent has built up.
    potential_add(&world->potential, SIM_LAYER_FOOD, self->input->position, 4 * (float)count, 150);
    record_input(world, self->input, true, 0, sim_food_kind_names[self->index], count);
    return (sim_outcome){.count = count};
}

// The shark if it lives, else the first hunter that does.
static uint32_t usual_predator(const sim_world *world) {
    const uint32_t shark = 14;
    for (uint32_t i = 0; i < SIM_SPECIES_SLOTS; i++) {
        const sim_species *species = &world->species[(shark + i) % SIM_SPECIES_SLOTS];
        if (species->population && species_hunts(species)) return species->slot;
    }
    return NONE;
}

static bool check_predator(const sim_world *world, request *self, failure *why) {
    const sim_input *input = self->input;
    if (!check_position(world, self, why) || !take_amount(self, "count", 1, 1, 1000, why)) return false;
    self->index = input->subject ? species_slot_of(world, input->subject) : usual_predator(world);
    if (!input->subject && *input->name && !look_up(world, self, living_species_name, "living species", why))
        return false;
    if (self->index == NONE || !world->species[self->index].population)
        return fail(why, FAILURE_NOT_FOUND, "%s; `shoal species --alive` lists those that are",
                    input->subject ? "that species is not alive" : "no hunting species is alive");
    if (species_hunts(&world->species[self->index])) return true;
    return fail(why, FAILURE_BAD_REQUEST, "%s does not hunt; choose a species of tier 3 or above",
                world->species[self->index].name);
}

static sim_outcome release_predators(sim_world *world, const request *self) {
    uint32_t first_row = world->animals.count.rows;
    uint32_t count = animal_add_school(world, self->index, self->input->position, (uint32_t)self->amount);
    // They come hungry, so that there is something to see.
    for (uint32_t row = first_row; row < world->animals.count.rows; row++)
        animal_life(&world->animals, row)->satiety = 30;
    record_input(world, self->input, true, world->species[self->index].id, world->species[self->index].name, count);
    return (sim_outcome){.count = count};
}

static bool check_event_fields(const sim_world *world, request *self, failure *why) {
    return look_up(world, self, event_name, "event", why) && take_amount(self, "strength", 1, 0.1f, 3, why) &&
           (!self->input->placed || check_position(world, self, why));
}

static bool check_event(const sim_world *world, request *self, failure *why) {
    if (world->events.active_count == SIM_MAX_EVENTS)
        return fail(why, FAILURE_UNAVAILABLE, "%d events are under way already; wait for one to end", SIM_MAX_EVENTS);
    return check_event_fields(world, self, why);
}

static sim_outcome fire(sim_world *world, const request *self) {
    const sim_input *input = self->input;
    uint32_t animals = world->animals.count.alive, leaders = world->guests.leader_count;
    sim_outcome outcome = {
        .id = event_fire(world, self->index, input->placed ? &input->position : NULL, self->amount, input->source)};
    outcome.count = world->animals.count.alive - animals;
    effect_kind main = event_def_at(self->index)->effects[0].kind;
    outcome.idle = (main == EFFECT_HUNTERS || main == EFFECT_INVADERS || main == EFFECT_MIGRATE) &&
                   outcome.count == 0 && world->guests.leader_count == leaders;
    return outcome;
}

static bool check_schedule(const sim_world *world, request *self, failure *why) {
    float seconds = self->input->size;
    if (seconds != 0 && !(seconds >= 1 && seconds <= 366 * 86400))
        return fail(why, FAILURE_BAD_REQUEST, "a schedule repeats every 1 s to 366 days, not every %g s", seconds);
    return check_event_fields(world, self, why);
}

static sim_outcome set_schedule(sim_world *world, const request *self) {
    event_store *store = &world->events;
    const sim_input *input = self->input;
    sim_outcome outcome = {0};
    for (uint32_t i = store->schedule_count; i-- > 0;) {
        if (store->schedules[i].kind != self->index) continue;
        outcome.replaced_seconds = (float)((double)store->schedules[i].period / SIM_TICKS_PER_SECOND);
        store->schedules[i] = store->schedules[--store->schedule_count];
    }
    uint64_t period = ticks_of(input->size);
    if (period)
        store->schedules[store->schedule_count++] =
            (schedule){world->tick + period, period,       self->index, input->placed ? input->position : (vec2){0},
                       self->amount,         input->placed};
    record_input(world, input, input->placed, 0, event_name(world, self->index), input->size);
    return outcome;
}

static bool check_place(const sim_world *world, request *self, failure *why) {
    if (!check_position(world, self, why) || !look_up(world, self, object_name, "kind of object", why)) return false;
    float size = self->input->size, largest = min_f(1500, world->size.y / 2);
    if (size != 0 && !(size >= 5 && size <= largest))
        return fail(why, FAILURE_BAD_REQUEST, "the size must be from 5 to %g, not %g", largest, size);
    random_stream random = world_random(world, world->next_object_id, RANDOM_INPUT);
    self->shape = object_shape(world, self->index, self->input->position, size, &random);
    return scenery_has_room(world, self->index, self->shape, why);
}

static sim_outcome place(sim_world *world, const request *self) {
    uint32_t id = scenery_add(world, self->index, self->shape)->id;
    scenery_commit(world);
    record_input(world, self->input, true, 0, sim_object_kind_names[self->index], id);
    return (sim_outcome){.id = id};
}

static bool check_remove(const sim_world *world, request *self, failure *why) {
    self->index = scenery_find(world, self->input->subject);
    return self->index != NONE || fail(why, FAILURE_NOT_FOUND, "there is no object %llu; it may have gone already",
                                       (unsigned long long)self->input->subject);
}

static sim_outcome remove_object(sim_world *world, const request *self) {
    const object *thing = &world->scenery.objects[self->index];
    record_input(world, self->input, false, 0, sim_object_kind_names[thing->kind], thing->id);
    sim_outcome outcome = {.object_kind = thing->kind};
    scenery_remove(world, self->index);
    scenery_index(world);
    return outcome;
}

static bool check_preset(const sim_world *world, request *self, failure *why) {
    return look_up(world, self, preset_name, "preset", why);
}

static sim_outcome use_preset(sim_world *world, const request *self) {
    preset_apply(&world->settings, self->index);
    record_input(world, self->input, false, 0, sim_preset_name(self->index), NAN);
    return (sim_outcome){0};
}

static bool check_set(const sim_world *world, request *self, failure *why) {
    return look_up(world, self, setting_name, "setting", why) && setting_accepts(self->index, self->input->amount, why);
}

static sim_outcome set(sim_world *world, const request *self) {
    world->settings.values[self->index] = (float)self->input->amount;
    const sim_setting *setting = sim_setting_at(self->index);
    char value[32];
    snprintf(value, sizeof value, "%g", self->input->amount);
    const char *shown = setting->choices ? setting->choices[(int)self->input->amount] : value;
    if (setting->type == SIM_SETTING_SWITCH) shown = self->input->amount != 0 ? "true" : "false";
    record_happening(world, "set", self->input->source, NULL, 0, "%s = %s", setting->key, shown);
    return (sim_outcome){0};
}

static sim_outcome scare(sim_world *world, const request *self) {
    guests_scare(world, self->input->actor, self->input->position);
    return (sim_outcome){0};
}

static bool check_lead(const sim_world *world, request *self, failure *why) {
    if (!check_position(world, self, why)) return false;
    if (world->guests.leader_count == MOST_LEADERS && guests_leader_of(world, self->input->actor) == NONE)
        return fail(why, FAILURE_UNAVAILABLE, "%d fish are being led already; try again soon", MOST_LEADERS);
    const animal_store *animals = &world->animals;
    self->index = guests_find_leader(world, self->input->position, leading_range);
    for (animal_walk near = animals_near(animals, self->input->position, leading_range); animals_next(&near);)
        if (animal_life(animals, near.row)->id == self->input->subject && animal_life(animals, near.row)->hunt == NONE)
            self->index = near.row;
    return self->index != NONE ||
           fail(why, FAILURE_NOT_FOUND, "there is no fish to lead within %g units of there", leading_range);
}

static sim_outcome lead(sim_world *world, const request *self) {
    guests_release(world, self->input->actor);
    leader *taken = guests_add_leader(world, self->index, SIM_LEAD_SECONDS);
    taken->actor = self->input->actor;
    return (sim_outcome){.id = taken->id};
}

static bool check_leading(const sim_world *world, request *self, failure *why) {
    self->index = guests_leader_of(world, self->input->actor);
    return self->index != NONE || fail(why, FAILURE_NOT_FOUND, "you are not leading a fish; take one with `lead`");
}

static bool check_steer(const sim_world *world, request *self, failure *why) {
    if (!(vec2_length(self->input->position) < 1e9f))
        return fail(why, FAILURE_BAD_REQUEST, "the direction must be two numbers");
    return check_leading(world, self, why);
}

static sim_outcome steer(sim_world *world, const request *self) {
    leader *led = &world->guests.leaders[self->index];
    led->direction = vec2_limit(self->input->position, 1);
    led->way = (course){0};
    led->end_tick = world->tick + ticks_of(SIM_LEAD_SECONDS);
    return (sim_outcome){.id = led->id};
}

static bool check_steer_to(const sim_world *world, request *self, failure *why) {
    return check_position(world, self, why) && check_leading(world, self, why);
}

static sim_outcome steer_to(sim_world *world, const request *self) {
    leader *led = &world->guests.leaders[self->index];
    uint32_t row = animal_row_if_same(&world->animals, led->handle, led->id);
    vec2 goal = scenery_open_water_near(world, world_clamp(world, self->input->position, 40), true);
    if (row != NONE) course_plan(world, &led->way, animal_position(&world->animals, row), goal);
    led->end_tick = world->tick + ticks_of(SIM_LEAD_SECONDS);
    return (sim_outcome){.id = led->id};
}

bool sim_is_leading(const sim_world *world, uint32_t actor) { return guests_leader_of(world, actor) != NONE; }

static sim_outcome let_go(sim_world *world, const request *self) {
    guests_release(world, self->input->actor);
    return (sim_outcome){0};
}

// A view may hang over the sea's edge.
static bool check_focus(const sim_world *world, request *self, failure *why) {
    (void)world;
    if (vec2_length(self->input->position) < 1e9f && self->input->size >= 0 && self->input->size < 1e9f) return true;
    return fail(why, FAILURE_BAD_REQUEST, "a focus needs a position and a radius of 0 or more");
}

static sim_outcome focus(sim_world *world, const request *self) {
    guests_focus(world, self->input->actor, self->input->position, self->input->size);
    return (sim_outcome){0};
}

static sim_outcome note_overload(sim_world *world, const request *self) {
    world->overloaded = self->input->amount != 0;
    return (sim_outcome){0};
}

static sim_outcome rename_species(sim_world *world, const request *self) {
    uint32_t slot = species_slot_of(world, self->input->subject);
    if (slot != NONE) strncpy(world->species[slot].name, self->input->name, SIM_NAME_SIZE);
    record_input(world, self->input, false, (uint32_t)self->input->subject, self->input->name, NAN);
    return (sim_outcome){0};
}

static const struct {
    bool (*check)(const sim_world *, request *, failure *); // NULL if anything goes
    sim_outcome (*act)(sim_world *, const request *);
    bool is_an_act; // keeps the director quiet for a while
} handlers[SIM_INPUT_KIND_COUNT] = {
    [SIM_INPUT_FEED] = {check_feed, feed, true},
    [SIM_INPUT_PREDATOR] = {check_predator, release_predators, true},
    [SIM_INPUT_EVENT] = {check_event, fire, true},
    [SIM_INPUT_PLACE] = {check_place, place, true},
    [SIM_INPUT_REMOVE] = {check_remove, remove_object, true},
    [SIM_INPUT_PRESET] = {check_preset, use_preset, true},
    [SIM_INPUT_SET] = {check_set, set, false},
    [SIM_INPUT_SCARE] = {check_position, scare, true},
    [SIM_INPUT_LEAD] = {check_lead, lead, true},
    [SIM_INPUT_STEER] = {check_steer, steer, true},
    [SIM_INPUT_RELEASE] = {NULL, let_go, false},
    [SIM_INPUT_FOCUS] = {check_focus, focus, false},
    [SIM_INPUT_OVERLOAD] = {NULL, note_overload, false},
    [SIM_INPUT_SCHEDULE] = {check_schedule, set_schedule, false},
    [SIM_INPUT_RENAME] = {NULL, rename_species, false},
    [SIM_INPUT_STEER_TO] = {check_steer_to, steer_to, true},
};

static bool check(const sim_world *world, request *self, failure *why) {
    const sim_input *input = self->input;
    if ((uint32_t)input->kind >= SIM_INPUT_KIND_COUNT || (uint32_t)input->source >= SIM_SOURCE_COUNT ||
        !memchr(input->name, '\0', sizeof input->name) || input->payload.size > SIM_PAYLOAD_SIZE)
        return fail(why, FAILURE_BAD_REQUEST, "the input is malformed");
    return !handlers[input->kind].check || handlers[input->kind].check(world, self, why);
}

bool sim_check(const sim_world *world, const sim_input *input, failure *why) {
    return check(world, &(request){.input = input}, why);
}

bool sim_apply(sim_world *world, const sim_input *input, sim_outcome *outcome, failure *why) {
    request checked = {.input = input};
    records_clear(world);
    if (!check(world, &checked, why)) return false;
    world->inputs++;
    sim_outcome done = handlers[input->kind].act(world, &checked);
    if (handlers[input->kind].is_an_act) world->last_act_tick = world->tick;
    events_gather_conditions(world);
    if (outcome) *outcome = done;
    return true;
}
