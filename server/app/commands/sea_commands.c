// The commands that add to the sea, take from it or look at it.
#include "protocol/refusal.h"
#include "server/app/commands/command_call.h"
#include "server/app/reports/json_values.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const char *plural(uint32_t count) { return count == 1 ? "" : "s"; }

bool perform_status(command_call *call, failure *why) {
    (void)why;
    json_object_update_new(call->data, monitor_status(call->monitor));
    sim_summary summary = sim_summarise(call->hosted->world);
    return call_say(call, "Tick %" PRIu64 ": %u animals of %u species.", summary.tick, summary.population,
                    summary.species_alive);
}

static bool add_things(command_call *call, const sim_input *input, failure *why) {
    sim_outcome outcome;
    if (!call_apply(call, input, &outcome, why)) return false;
    call->quantity = outcome.count;
    json_add_whole(call->data, "count", outcome.count);
    return true;
}

bool perform_feed(command_call *call, failure *why) {
    sim_input input = call_input(call, SIM_INPUT_FEED);
    if (!call_place_input(call, &input, why)) return false;
    call_name_input(call, "kind", &input);
    input.amount = call_number(call, "amount");
    if (!add_things(call, &input, why)) return false;
    if (call->quantity == 0) return call_say(call, "Dropped nothing: the sea holds all the dropped food that it can.");
    call->listeners->food_dropped(call->listeners->context, input.position);
    return call_say(call, "Dropped %u piece%s of %s at %.0f, %.0f.", call->quantity, plural(call->quantity),
                    *input.name ? input.name : "food", input.position.x, input.position.y);
}

// Points alone would not protect a small sea, where a predator every few seconds soon outnumbers its prey.
static bool check_room_for_hunters(const command_call *call, double count, failure *why) {
    sim_summary summary = sim_summarise(call->hosted->world);
    double share = settings_number(call->hosted->settings, SETTING_HUNTER_SHARE);
    if (call->caller->granted == ROLE_OPERATOR || summary.hunters + count <= share * summary.population) return true;
    fail(why, FAILURE_RATE_LIMITED, "the sea has all the hunters it can feed for now; try again later");
    return refuse_as(why, "too_many_hunters");
}

bool perform_predator(command_call *call, failure *why) {
    sim_input input = call_input(call, SIM_INPUT_PREDATOR);
    sim_species species = {0};
    double count = json_number_at(call->args, "count", 1);
    if (!check_room_for_hunters(call, count, why) || !call_place_input(call, &input, why) ||
        (json_object_get(call->args, "species") && !call_find_species(call, "species", &species, why)))
        return false;
    input.amount = count;
    input.subject = species.id;
    if (!add_things(call, &input, why))
        return refuse_as(why, why->code == FAILURE_NOT_FOUND ? "no_such_hunter" : "does_not_hunt");
    if (call->quantity == 0) return call_say(call, "Released no hunter: the sea holds all the animals that it can.");
    return call_say(call, "Released %u hunter%s at %.0f, %.0f.", call->quantity, plural(call->quantity),
                    input.position.x, input.position.y);
}

static bool fill_event_input(const command_call *call, sim_input *input, failure *why) {
    if (!call_place_input(call, input, why)) return false;
    call_name_input(call, "name", input);
    input->amount = call_number(call, "strength");
    return true;
}

bool perform_event(command_call *call, failure *why) {
    sim_input input = call_input(call, SIM_INPUT_EVENT);
    sim_outcome outcome;
    if (!fill_event_input(call, &input, why)) return false;
    if (!call_apply(call, &input, &outcome, why)) {
        failure_reason crowded = {"too_many_events", .details = {{"most", .number = SIM_MAX_EVENTS}}};
        return why->code == FAILURE_UNAVAILABLE && failure_explain(why, crowded);
    }
    json_add_whole(call->data, "id", outcome.id);
    json_add_flag(call->data, "idle", outcome.idle);
    if (!outcome.idle) return call_say(call, "Fired %s.", input.name);
    return call_say(call, "The %s did nothing: it found no animals to bring or to lead, or no room for them.",
                    input.name);
}

static bool refuse_cancelling(const sim_world *world, failure *why) {
    sim_event events[SIM_MAX_EVENTS];
    size_t count = sim_events(world, events);
    for (size_t i = 0; i < count; i++)
        fail(why, why->code, "%s%s %s %u", why->message, i ? "," : "; those under way are",
             sim_event_kind_at(events[i].kind)->name, events[i].id);
    return refuse_as(why, "no_such_event");
}

bool perform_cancel(command_call *call, failure *why) {
    sim_input input = call_input(call, SIM_INPUT_CANCEL);
    char word[CALL_WORD_SIZE];
    const char *digits = call_word(call, "event", word);
    digits += *digits == '#';
    if (!digits[strspn(digits, "0123456789")]) input.subject = strtoull(digits, NULL, 10);
    if (!input.subject) call_name_input(call, "event", &input);
    sim_outcome outcome;
    if (!call_apply(call, &input, &outcome, why)) return refuse_cancelling(call->hosted->world, why);
    json_add_whole(call->data, "count", outcome.count);
    if (input.subject) return call_say(call, "Cancelled event %" PRIu64 ".", input.subject);
    return call_say(call, "Cancelled %u %s event%s.", outcome.count, input.name, plural(outcome.count));
}

bool perform_schedule(command_call *call, failure *why) {
    sim_input input = call_input(call, SIM_INPUT_SCHEDULE);
    if (!fill_event_input(call, &input, why)) return false;
    input.size = call_number(call, "every");
    sim_outcome outcome;
    if (!call_apply(call, &input, &outcome, why)) return false;
    float before = outcome.replaced_seconds;
    json_add_number(call->data, "replaced_seconds", before);
    if (input.size == 0 && before == 0) return call_say(call, "Nothing to cancel: %s was not scheduled.", input.name);
    if (input.size == 0)
        return call_say(call, "Cancelled the schedule of %s, which was every %.7g s.", input.name, before);
    if (before == 0) return call_say(call, "Scheduled %s for every %.7g s.", input.name, input.size);
    return call_say(call, "Scheduled %s for every %.7g s, in place of every %.7g s.", input.name, input.size, before);
}

bool perform_place(command_call *call, failure *why) {
    sim_input input = call_input(call, SIM_INPUT_PLACE);
    sim_outcome outcome;
    if (!call_place_input(call, &input, why)) return false;
    call_name_input(call, "kind", &input);
    input.size = call_number(call, "size");
    if (!call_apply(call, &input, &outcome, why)) return why->code == FAILURE_UNAVAILABLE && refuse_as(why, "no_room");
    json_add_whole(call->data, "id", outcome.id);
    return call_say(call, "Placed %s %" PRIu64 " at %.0f, %.0f.", input.name, outcome.id, input.position.x,
                    input.position.y);
}

bool perform_remove(command_call *call, failure *why) {
    sim_input input = call_input(call, SIM_INPUT_REMOVE);
    input.subject = (uint64_t)call_number(call, "id");
    sim_outcome outcome;
    if (!call_apply(call, &input, &outcome, why)) return refuse_as(why, "no_such_object");
    const char *kind = sim_object_kind_names[outcome.object_kind];
    json_add_whole(call->data, "id", input.subject);
    json_add_text(call->data, "kind", kind);
    return call_say(call, "Removed %s %" PRIu64 ".", kind, input.subject);
}
