// The commands about a species, living or extinct.
#include "common/name.h"
#include "protocol/refusal.h"
#include "server/app/commands/programme_commands.h"
#include "server/app/reports/json_values.h"
#include "server/app/reports/world_reports.h"

#include <inttypes.h>

static const double wild_mutation_rate = 0.3, wild_drift_rate = 0.05;

bool perform_name(command_call *call, failure *why) {
    char word[CALL_WORD_SIZE];
    const char *name = json_text_at(call->args, "text");
    sim_outcome outcome;
    sim_species before;
    if (!call_find_species(call, "species", &before, why)) return false;
    if (!store_rename(call->hosted->store, call->hosted->world, call_word(call, "species", word), name,
                      call_source(call), &outcome, why))
        return why->code == FAILURE_BAD_REQUEST && refuse_as(why, "bad_name");
    json_add_whole(call->data, "id", outcome.id);
    call->listeners->species_renamed(call->listeners->context, outcome.id, name);
    call_say(call, "Species %" PRIu64 " is now called %s.", outcome.id, name);
    if (!name_same(before.name, name)) programme_warn_of_lost_name(call, before.name);
    return true;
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
        json_object_set_new(described, "all_genes", report_genes(child.genome));
        json_array_append_new(children, described);
        if (i == 0)
            call_say(call, "%s and %s could give %s (%s).", a.name, b.name, child.name, sim_rarity_names[child.rarity]);
    }
    return true;
}

// Takes the place that holds most out of the counts, and adds it to the list. False if none holds any.
static bool list_fullest_place(uint32_t counts[SIM_PLACE_COUNT], json_t *places) {
    sim_place fullest = 0;
    for (sim_place place = 1; place < SIM_PLACE_COUNT; place++)
        if (counts[place] > counts[fullest]) fullest = place;
    if (counts[fullest] == 0) return false;
    json_array_append_new(places, json_pack("{s:s, s:i}", "place", sim_place_names[fullest], "count", counts[fullest]));
    counts[fullest] = 0;
    return true;
}

bool perform_locate(command_call *call, failure *why) {
    sim_species species;
    if (!call_find_species(call, "species", &species, why)) return false;
    const sim_species *held = sim_species_with_id(call->hosted->world, species.id);
    uint32_t population = held ? held->population : 0;
    sim_whereabouts found = population ? sim_whereabouts_of(call->hosted->world, held->slot) : (sim_whereabouts){0};
    json_add_whole(call->data, "id", species.id);
    json_add_whole(call->data, "population", population);
    json_add_number(call->data, "x", population ? found.densest.x : NAN);
    json_add_number(call->data, "y", population ? found.densest.y : NAN);
    json_t *places = json_add_array(call->data, "places");
    while (list_fullest_place(found.counts, places)) {
    }
    if (!population) return call_say(call, "%s is extinct.", species.name);
    call_say(call, "%s: %u, thickest at %.0f, %.0f", species.name, population, found.densest.x, found.densest.y);
    for (size_t i = 0; i < json_array_size(places); i++)
        call_say(call, "%s %s %.0f", i ? "," : ";", json_text_at(json_array_get(places, i), "place"),
                 json_number_at(json_array_get(places, i), "count", 0));
    return call_say(call, ".");
}
