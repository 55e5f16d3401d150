// Inputs from one connection's pointer, leader or view. The history does not record them.
#include "server/sim/inputs/handlers.h"
#include "server/sim/rules/space/course.h"
#include "server/sim/world.h"

static const float scare_seconds = 0.5f, focus_seconds = 10;
static const float leading_range = 200; // units from the pointer to the fish

static sim_outcome scare(sim_world *world, const request *self) {
    pointers_set(&world->scares, (pointer){world->tick + ticks_of(scare_seconds), self->input->position, SCARE_RANGE,
                                           self->input->actor});
    return (sim_outcome){0};
}

static bool check_lead(const sim_world *world, request *self, failure *why) {
    if (!check_position(world, self, why)) return false;
    if (world->leaders.count == MOST_LEADERS && leaders_find(&world->leaders, self->input->actor) == NONE)
        return fail(why, FAILURE_UNAVAILABLE, "%d fish are being led already; try again soon", MOST_LEADERS);
    const animal_store *animals = &world->animals;
    self->index = leaders_nearest_candidate(&world->leaders, &world->animals, self->input->position, leading_range);
    for (animal_walk near = animals_near(animals, self->input->position, leading_range); animals_next(&near);)
        if (animal_life(animals, near.row)->id == self->input->subject && !animal_hunts(animals, near.row))
            self->index = near.row;
    return self->index != NONE ||
           fail(why, FAILURE_NOT_FOUND, "there is no fish to lead within %g units of there", leading_range);
}

static sim_outcome lead(sim_world *world, const request *self) {
    leaders_release(&world->leaders, self->input->actor);
    leader *taken =
        leaders_add(&world->leaders, &world->animals, self->index, world->tick + ticks_of(SIM_LEAD_SECONDS));
    taken->actor = self->input->actor;
    return (sim_outcome){.id = taken->id};
}

static bool check_leading(const sim_world *world, request *self, failure *why) {
    self->index = leaders_find(&world->leaders, self->input->actor);
    return self->index != NONE || fail(why, FAILURE_NOT_FOUND, "you are not leading a fish; take one with `lead`");
}

static bool check_steer(const sim_world *world, request *self, failure *why) {
    if (!(vec2_length(self->input->position) < 1e9f))
        return fail(why, FAILURE_BAD_REQUEST, "the direction must be two numbers");
    return check_leading(world, self, why);
}

static sim_outcome steer(sim_world *world, const request *self) {
    leader *led = &world->leaders.items[self->index];
    led->direction = vec2_limit(self->input->position, 1);
    led->way = (course){0};
    led->end_tick = world->tick + ticks_of(SIM_LEAD_SECONDS);
    return (sim_outcome){.id = led->id};
}

static bool check_steer_to(const sim_world *world, request *self, failure *why) {
    return check_position(world, self, why) && check_leading(world, self, why);
}

static sim_outcome steer_to(sim_world *world, const request *self) {
    leader *led = &world->leaders.items[self->index];
    uint32_t row = animal_row_if_same(&world->animals, led->handle, led->id);
    vec2 goal = scenery_open_water_near(&world->scenery, world_clamp(world, self->input->position, 40), true);
    if (row != NONE) course_plan(world, &led->way, animal_position(&world->animals, row), goal);
    led->end_tick = world->tick + ticks_of(SIM_LEAD_SECONDS);
    return (sim_outcome){.id = led->id};
}

bool sim_is_leading(const sim_world *world, uint32_t actor) { return leaders_find(&world->leaders, actor) != NONE; }

static sim_outcome let_go(sim_world *world, const request *self) {
    leaders_release(&world->leaders, self->input->actor);
    return (sim_outcome){0};
}

// A view may hang over the sea's edge.
static bool check_focus(const sim_world *world, request *self, failure *why) {
    (void)world;
    if (vec2_length(self->input->position) < 1e9f && self->input->size >= 0 && self->input->size < 1e9f) return true;
    return fail(why, FAILURE_BAD_REQUEST, "a focus needs a position and a radius of 0 or more");
}

static sim_outcome focus(sim_world *world, const request *self) {
    const sim_input *input = self->input;
    pointers_set(&world->foci,
                 (pointer){world->tick + ticks_of(focus_seconds), input->position, input->size, input->actor});
    return (sim_outcome){0};
}

const input_handler scare_handler = {check_position, scare, true};
const input_handler lead_handler = {check_lead, lead, true};
const input_handler steer_handler = {check_steer, steer, true};
const input_handler steer_to_handler = {check_steer_to, steer_to, true};
const input_handler release_handler = {NULL, let_go, false};
const input_handler focus_handler = {check_focus, focus, false};
