// The commands of one connection's pointer: scaring fish, and leading one.
#include "protocol/refusal.h"
#include "server/app/commands/command_call.h"
#include "server/app/reports/json_values.h"

bool perform_scare(command_call *call, failure *why) {
    sim_input input = call_input(call, SIM_INPUT_SCARE);
    return call_place_input(call, &input, why) && call_apply(call, &input, NULL, why) &&
           call_say(call, "Scared the fish.");
}

// Takes or steers a fish, either of which starts the lead's time afresh.
static bool apply_to_leader(command_call *call, const sim_input *input, failure *why) {
    sim_outcome outcome;
    if (!call_apply(call, input, &outcome, why)) return false;
    call->caller->lead.fish = outcome.id;
    call->caller->lead.steered_tick = sim_summarise(call->hosted->world).tick;
    json_add_whole(call->data, "id", outcome.id);
    return true;
}

bool perform_lead(command_call *call, failure *why) {
    sim_input input = call_input(call, SIM_INPUT_LEAD);
    if (!call_place_input(call, &input, why)) return false;
    if (apply_to_leader(call, &input, why)) return call_say(call, "You lead a fish.");
    return refuse_as(why, why->code == FAILURE_NOT_FOUND ? "no_fish_near" : "too_many_leaders");
}

bool perform_steer(command_call *call, failure *why) {
    sim_input input = call_input(call, SIM_INPUT_STEER);
    input.position = (vec2){call_number(call, "x"), call_number(call, "y")};
    return apply_to_leader(call, &input, why) ? call_say(call, "Steered.") : refuse_as(why, "not_leading");
}

bool perform_steer_to(command_call *call, failure *why) {
    sim_input input = call_input(call, SIM_INPUT_STEER_TO);
    if (!call_place_input(call, &input, why)) return false;
    if (!apply_to_leader(call, &input, why)) return refuse_as(why, "not_leading");
    return call_say(call, "Steered to %.0f, %.0f.", input.position.x, input.position.y);
}

bool perform_release(command_call *call, failure *why) {
    sim_input input = call_input(call, SIM_INPUT_RELEASE);
    if (!call_apply(call, &input, NULL, why)) return false;
    call->caller->lead.fish = 0;
    return call_say(call, "Let the leader go.");
}
