// The commands about a species, living or extinct.
#include "protocol/refusal.h"
#include "server/app/commands/command_call.h"
#include "server/app/reports/json_values.h"
#include "server/app/reports/world_reports.h"

#include <inttypes.h>

static const double wild_mutation_rate = 0.3, wild_drift_rate = 0.05;

bool perform_name(command_call *call, failure *why) {
    char word[CALL_WORD_SIZE];
    const char *name = json_text_at(call->args, "text");
    sim_outcome outcome;
    if (!call_find_species(call, "species", &(sim_species){0}, why)) return false;
    if (!store_rename(call->hosted->store, call->hosted->world, call_word(call, "species", word), name,
                      call_source(call), &outcome, why))
        return why->code == FAILURE_BAD_REQUEST && refuse_as(why, "bad_name");
    json_add_whole(call->data, "id", outcome.id);
    call->listeners->species_renamed(call->listeners->context, outcome.id, name);
    return call_say(call, "Species %" PRIu64 " is now called %s.", outcome.id, name);
}

bool perform_cross(command_call *call, failure *why) {
    sim_species a, b, child;
    if (!call_find_species(call, "a", &a, why) || !call_find_species(call, "b", &b, why)) return false;
    json_t *children = json_add_array(call->data, "children");
    uint64_t count = (uint64_t)json_number_at(call->args, "count", 1), seed = (uint64_t)call_number(call, "seed");
    for (uint64_t i = 0; i < count; i++) {
        sim_cross_def def = {.mutation_rate = json_number_at(call->args, "mutation", wild_mutation_rate),
                             .drift_rate = json_number_at(call->args, "drift", wild_drift_rate),
                             .seed = seed << 8 | i};
        float divergence = sim_cross(&a, &b, &def, &child);
        json_t *described = report_species(&child);
        json_add_number(described, "divergence", divergence);
        json_array_append_new(children, described);
        if (i == 0)
            call_say(call, "%s and %s could give %s (%s).", a.name, b.name, child.name, sim_rarity_names[child.rarity]);
    }
    return true;
}
