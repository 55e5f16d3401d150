// Inputs that fire events and end them, or put objects in the water and take them out.
#include "server/sim/inputs/handlers.h"
#include "server/sim/rules/events/catalogue.h"
#include "server/sim/rules/events/events.h"
#include "server/sim/rules/objects/placement.h"
#include "server/sim/world.h"

static const char *event_name(const sim_world *world, uint32_t index) {
    (void)world;
    return sim_event_kind_at(index) ? sim_event_kind_at(index)->name : NULL;
}

static const char *object_name(const sim_world *world, uint32_t index) {
    (void)world;
    return index < SIM_OBJECT_KIND_COUNT ? sim_object_kind_names[index] : NULL;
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
    uint32_t animals = world->animals.count.alive, leaders = world->leaders.count;
    sim_outcome outcome = {
        .id = event_fire(world, self->index, input->placed ? &input->position : NULL, self->amount, input->source)};
    outcome.count = world->animals.count.alive - animals;
    effect_kind main = event_def_at(self->index)->effects[0].kind;
    outcome.idle = (main == EFFECT_HUNTERS || main == EFFECT_INVADERS || main == EFFECT_MIGRATE) &&
                   outcome.count == 0 && world->leaders.count == leaders;
    return outcome;
}

static bool is_named(const request *self, const event *active) {
    return self->input->subject ? active->id == self->input->subject : active->kind == self->index;
}

static bool check_cancel(const sim_world *world, request *self, failure *why) {
    if (!self->input->subject && !look_up(world, self, event_name, "event", why)) return false;
    for (uint32_t i = 0; i < world->events.active_count; i++)
        if (is_named(self, &world->events.active[i])) return true;
    if (!self->input->subject)
        return fail(why, FAILURE_NOT_FOUND, "no %s is under way", event_name(world, self->index));
    return fail(why, FAILURE_NOT_FOUND, "no event %llu is under way", (unsigned long long)self->input->subject);
}

static sim_outcome cancel(sim_world *world, const request *self) {
    sim_outcome outcome = {0};
    for (uint32_t i = world->events.active_count; i-- > 0;) {
        const event *active = &world->events.active[i];
        if (!is_named(self, active)) continue;
        record_input(world, self->input, false, 0, event_name(world, active->kind), active->id);
        event_cancel(world, i);
        outcome.count++;
    }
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

static sim_outcome bar_events(sim_world *world, const request *self) {
    event_store *store = &world->events;
    store->barred_count = 0;
    for (uint32_t kind = 0; event_def_at(kind); kind++)
        if (self->input->subject >> kind & 1) store->barred[store->barred_count++] = kind;
    return (sim_outcome){0};
}

uint64_t sim_barred_events(const sim_world *world) { return events_barred(&world->events); }

static bool check_place(const sim_world *world, request *self, failure *why) {
    if (!check_position(world, self, why) || !look_up(world, self, object_name, "kind of object", why)) return false;
    float size = self->input->size, largest = min_f(1500, world->size.y / 2);
    if (size != 0 && !(size >= 5 && size <= largest))
        return fail(why, FAILURE_BAD_REQUEST, "the size must be from 5 to %g, not %g", largest, size);
    random_stream random = world_random(world, world->next_object_id, RANDOM_INPUT);
    self->shape = object_shape(world, self->index, self->input->position, size, &random);
    return scenery_has_room(&world->scenery, self->index, self->shape, why);
}

static sim_outcome place(sim_world *world, const request *self) {
    uint32_t id = object_add(world, self->index, self->shape)->id;
    objects_settle(world);
    record_input(world, self->input, true, 0, sim_object_kind_names[self->index], id);
    return (sim_outcome){.id = id};
}

static bool check_remove(const sim_world *world, request *self, failure *why) {
    self->index = scenery_find(&world->scenery, self->input->subject);
    return self->index != NONE || fail(why, FAILURE_NOT_FOUND, "there is no object %llu; it may have gone already",
                                       (unsigned long long)self->input->subject);
}

static sim_outcome remove_object(sim_world *world, const request *self) {
    const object *thing = &world->scenery.objects[self->index];
    record_input(world, self->input, false, 0, sim_object_kind_names[thing->kind], thing->id);
    sim_outcome outcome = {.object_kind = thing->kind};
    scenery_remove(&world->scenery, self->index);
    objects_index(world);
    return outcome;
}

const input_handler event_handler = {check_event, fire, true};
const input_handler cancel_handler = {check_cancel, cancel, true};
const input_handler schedule_handler = {check_schedule, set_schedule, false};
const input_handler bar_events_handler = {NULL, bar_events, false};
const input_handler place_handler = {check_place, place, true};
const input_handler remove_handler = {check_remove, remove_object, true};
