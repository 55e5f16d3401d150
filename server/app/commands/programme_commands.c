// The commands that list and edit what is to happen later.
#include "server/app/commands/programme_commands.h"

#include "common/name.h"
#include "common/time_zone.h"
#include "protocol/command_words.h"
#include "protocol/refusal.h"
#include "server/app/exhibit/founder_files.h"
#include "server/app/reports/catalog.h"
#include "server/app/reports/json_values.h"
#include "server/app/world/live_settings.h"

#include <string.h>

bool perform_schedules(command_call *call, failure *why) {
    (void)why;
    json_t *list = json_add_array(call->data, "schedules");
    uint64_t tick = sim_summarise(call->hosted->world).tick;
    sim_schedule plan;
    for (uint32_t i = 0; sim_schedule_at(call->hosted->world, i, &plan); i++) {
        json_t *listed = json_append_object(list);
        json_add_text(listed, "name", sim_event_kind_at(plan.kind)->name);
        json_add_number(listed, "every", (double)plan.period / SIM_TICKS_PER_SECOND);
        json_add_whole(listed, "next_tick", plan.next_tick);
        json_add_number(listed, "in_seconds", fmax(0, (double)plan.next_tick - (double)tick) / SIM_TICKS_PER_SECOND);
        json_add_number(listed, "strength", plan.strength);
        json_add_number(listed, "x", plan.placed ? plan.position.x : NAN);
        json_add_number(listed, "y", plan.placed ? plan.position.y : NAN);
    }
    return call_say(call, "Scheduled events: %zu.", json_array_size(list));
}

bool perform_programme(command_call *call, failure *why) {
    (void)why;
    json_t *entries = programme_describe(call->hosted->programme, time(NULL));
    json_object_set_new(call->data, "entries", entries);
    return call_say(call, "Entries in the programme: %zu.", json_array_size(entries));
}

static bool check_named(const command_call *planned, const command_argument *argument, failure *why) {
    char word[CALL_WORD_SIZE];
    sim_species species;
    if (catalog_is_fixed(argument->choices))
        return catalog_find(argument->choices, call_word(planned, argument->name, word), why) != NULL;
    if (!call_find_species(planned, argument->name, &species, why)) return false;
    if (strcmp(argument->choices, "predators") != 0 || sim_species_hunts(&species)) return true;
    return fail(why, FAILURE_BAD_REQUEST, "%s does not hunt", species.name) || refuse_as(why, "does_not_hunt");
}

// All that can be known beforehand, so that a slip is found now and not on Saturday.
static bool check_planned(const command_call *planned, failure *why) {
    const command *row = planned->row;
    if (row->least_role == ROLE_VIEWER || row->only_reads || row->interactive || row->administers)
        return fail(why, FAILURE_BAD_REQUEST,
                    "the programme takes commands that change the sea or its settings, and not %s", row->name);
    char word[CALL_WORD_SIZE];
    if (row == &commands[COMMAND_SET]) {
        const setting *changed = settings_find(planned->hosted->settings, json_text_at(planned->args, "key"), why);
        return changed && live_settings_check(changed, call_word(planned, "value", word), &(setting_value){0}, why);
    }
    for (const command_argument *argument = row->arguments; argument->name; argument++) {
        if (argument->choices && json_object_get(planned->args, argument->name) && !check_named(planned, argument, why))
            return false;
    }
    const char *gene = NULL;
    const json_t *value = NULL;
    json_object_foreach(json_object_get(planned->args, "genes"), gene, value) {
        if (gene_find(gene, why) < 0) return false;
    }
    return call_place_input(planned, &(sim_input){0}, why);
}

static bool check_line(const command_call *call, const char *line, failure *why) {
    command_call planned = {.hosted = call->hosted};
    json_t *args = command_read_line(line, &planned.row, why);
    planned.args = args;
    bool sound = args && check_planned(&planned, why);
    json_decref(args);
    if (sound) return true;
    // Only the name of the first reason is kept, since its details may borrow from `args`.
    const char *cause = why->reason.name ? why->reason.name : failure_code_name(why->code);
    failure_reason reason = {"bad_value", .details = {{"name", .text = "command"}, {"cause", .text = cause}}};
    return failure_explain(why, reason);
}

static bool names_species(const char *line, const char *name) {
    const command *row = NULL;
    json_t *args = command_read_line(line, &row, NULL);
    if (!args) return false;
    bool found = false;
    for (const command_argument *argument = row->arguments; argument->name; argument++) {
        const char *given = json_text_at(args, argument->name);
        found |= given && argument->choices && !catalog_is_fixed(argument->choices) && name_same(given, name);
    }
    json_decref(args);
    return found;
}

void programme_warn_of_lost_name(command_call *call, const char *name) {
    json_t *entries = programme_describe(call->hosted->programme, time(NULL)), *entry = NULL;
    size_t index = 0;
    json_array_foreach(entries, index, entry) {
        if (json_text_at(entry, "next") && names_species(json_text_at(entry, "command"), name))
            call_say(call, " Entry %.0f of the programme still says %s, and will fail.", json_number_at(entry, "id", 0),
                     name);
    }
    json_decref(entries);
}

// Takes the entry.
static bool report_change(command_call *call, const char *verb, json_t *entry) {
    if (!entry) return false;
    json_object_update_new(call->data, entry);
    call_say(call, "%s entry %.0f, %s: %s.", verb, json_number_at(call->data, "id", 0),
             json_text_at(call->data, "when"), json_text_at(call->data, "command"));
    store_record_event(call->hosted->store, call->hosted->world, "programme", call_source(call), call->text);
    call->listeners->programme_changed(call->listeners->context);
    return true;
}

bool perform_programme_add(command_call *call, failure *why) {
    const char *when = json_text_at(call->args, "when"), *line = json_text_at(call->args, "command");
    if (!time_zone_is_known(why) || !check_line(call, line, why) ||
        !report_change(call, "Added", programme_add(call->hosted->programme, when, line, time(NULL), why)))
        return false;
    const char *next = json_text_at(call->data, "next");
    call_say(call, " It is next due on %.10s at %s %s.", next, next + sizeof "2027-05-01",
             json_text_at(call->data, "zone"));
    failure doubt;
    return time_zone_check(&doubt) || call_say(call, " (but %s)", doubt.message);
}

bool perform_programme_remove(command_call *call, failure *why) {
    uint32_t id = (uint32_t)call_number(call, "id");
    return report_change(call, "Removed", programme_remove(call->hosted->programme, id, time(NULL), why));
}
