// Checking an input, and applying it.
#include "server/sim/inputs/handlers.h"
#include "server/sim/rules/events/events.h"
#include "server/sim/world.h"

#include <string.h>

static const input_handler *const handlers[SIM_INPUT_KIND_COUNT] = {
    [SIM_INPUT_FEED] = &feed_handler,
    [SIM_INPUT_PREDATOR] = &predator_handler,
    [SIM_INPUT_EVENT] = &event_handler,
    [SIM_INPUT_PLACE] = &place_handler,
    [SIM_INPUT_REMOVE] = &remove_handler,
    [SIM_INPUT_PRESET] = &preset_handler,
    [SIM_INPUT_SET] = &set_handler,
    [SIM_INPUT_SCARE] = &scare_handler,
    [SIM_INPUT_LEAD] = &lead_handler,
    [SIM_INPUT_STEER] = &steer_handler,
    [SIM_INPUT_RELEASE] = &release_handler,
    [SIM_INPUT_FOCUS] = &focus_handler,
    [SIM_INPUT_OVERLOAD] = &overload_handler,
    [SIM_INPUT_SCHEDULE] = &schedule_handler,
    [SIM_INPUT_RENAME] = &rename_handler,
    [SIM_INPUT_STEER_TO] = &steer_to_handler,
    [SIM_INPUT_CANCEL] = &cancel_handler,
    [SIM_INPUT_CREATE] = &create_handler,
    [SIM_INPUT_BAR_EVENTS] = &bar_events_handler,
};

static bool check(const sim_world *world, request *self, failure *why) {
    const sim_input *input = self->input;
    if ((uint32_t)input->kind >= SIM_INPUT_KIND_COUNT || (uint32_t)input->source >= SIM_SOURCE_COUNT ||
        !memchr(input->name, '\0', sizeof input->name) || input->payload.size > SIM_PAYLOAD_SIZE)
        return fail(why, FAILURE_BAD_REQUEST, "the input is malformed");
    return !handlers[input->kind]->check || handlers[input->kind]->check(world, self, why);
}

bool sim_check(const sim_world *world, const sim_input *input, failure *why) {
    return check(world, &(request){.input = input}, why);
}

bool sim_apply(sim_world *world, const sim_input *input, sim_outcome *outcome, failure *why) {
    request checked = {.input = input};
    records_clear(&world->records);
    if (!check(world, &checked, why)) return false;
    world->inputs++;
    sim_outcome done = handlers[input->kind]->act(world, &checked);
    if (handlers[input->kind]->is_an_act) world->last_act_tick = world->tick;
    events_gather_conditions(world);
    if (outcome) *outcome = done;
    return true;
}
