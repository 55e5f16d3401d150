// The commands with which staff review the names that visitors have typed.
#include "protocol/refusal.h"
#include "server/app/commands/command_call.h"
#include "server/app/reports/json_values.h"

enum { MOST_NAMES_LISTED = 100 };

bool perform_names(command_call *call, failure *why) {
    buffer found = {0};
    bool read = store_find_creatures(call->hosted->store, CREATURES_WITH_NAMES, MOST_NAMES_LISTED, &found, why);
    json_t *names = json_add_array(call->data, "names");
    for (size_t i = 0; i < found.size / sizeof(creature); i++) {
        const creature *row = (const creature *)found.bytes + i;
        if (row->naming != NAMING_WAITING) continue; // reviewed a moment ago
        char shown[SIM_NAME_SIZE];
        call_creature_name(call, row, shown);
        json_t *listed = json_append_object(names);
        json_add_whole(listed, "creature", row->id);
        json_add_text(listed, "typed", row->typed_name);
        json_add_text(listed, "shown_as", shown);
        json_object_set_new(listed, "id", row->species ? json_integer(row->species) : json_null());
    }
    buffer_free(&found);
    return read && call_say(call, "Names that wait for approval: %zu.", json_array_size(names));
}

static bool find_waiting_name(const command_call *call, creature *row, failure *why) {
    if (!call_find_creature(call, "creature", row, why)) return false;
    if (row->naming == NAMING_WAITING) return true;
    fail(why, FAILURE_NOT_FOUND, "creature %u has no name that waits; `shoal names` lists those that do", row->id);
    return refuse_as(why, "no_name_waits");
}

static void save_review(command_call *call, creature *row, creature_naming verdict, const char *action) {
    char detail[32];
    snprintf(detail, sizeof detail, "the name of creature %u", row->id);
    row->naming = verdict;
    row->reviewed_tick = sim_summarise(call->hosted->world).tick;
    nursery_update(call->hosted->nursery, row);
    store_record_event(call->hosted->store, call->hosted->world, action, call_source(call), detail);
    json_add_whole(call->data, "creature", row->id);
}

bool perform_approve(command_call *call, failure *why) {
    creature row;
    if (!find_waiting_name(call, &row, why)) return false;
    char name[SIM_NAME_SIZE];
    snprintf(name, sizeof name, "%s", row.typed_name);
    if (row.species) {
        store_unused_name(call->hosted->store, call->hosted->world, row.typed_name, row.species, name);
        if (!store_give_name(call->hosted->store, call->hosted->world, row.species, name, call_source(call), why))
            return false;
        call->listeners->species_renamed(call->listeners->context, row.species, name);
    }
    save_review(call, &row, NAMING_APPROVED, "approve");
    json_add_text(call->data, "name", name);
    return call_say(call, "Creature %u is now called %s.", row.id, name);
}

bool perform_reject(command_call *call, failure *why) {
    creature row;
    if (!find_waiting_name(call, &row, why)) return false;
    *row.typed_name = '\0';
    save_review(call, &row, NAMING_REJECTED, "reject");
    char name[SIM_NAME_SIZE];
    call_creature_name(call, &row, name);
    json_add_text(call->data, "name", name);
    return call_say(call, "Creature %u keeps the name %s.", row.id, name);
}
