#include "server/app/reports/catalog.h"

#include "common/memory.h"
#include "common/name.h"
#include "server/app/reports/json_values.h"

#include <assert.h>
#include <string.h>

static void add_names(json_t *catalog, const char *key, const char *const *names, size_t count) {
    json_t *list = json_add_array(catalog, key);
    for (size_t i = 0; i < count; i++) json_array_append_new(list, json_string(names[i]));
}

static void add_predators(json_t *catalog, const sim_world *world) {
    json_t *list = json_add_array(catalog, "predators");
    for (uint32_t slot = 0; slot < SIM_SPECIES_SLOTS; slot++)
        if (sim_can_release(world, slot))
            json_array_append_new(list, json_string(sim_species_in_slot(world, slot)->name));
}

json_t *catalog_describe(const hosted_world *hosted) {
    json_t *catalog = json_object(), *list = json_add_array(catalog, "events");
    const sim_event_kind *kind = NULL;
    for (uint32_t i = 0; (kind = sim_event_kind_at(i)); i++)
        json_array_append_new(list, json_pack("{s:s, s:s, s:b, s:o, s:s, s:i}", "name", kind->name, "help", kind->help,
                                              "global", kind->global, "seconds", json_rounded(kind->seconds), "look",
                                              kind->look, "colour", (int)kind->colour));
    list = json_add_array(catalog, "presets");
    for (uint32_t i = 0; sim_preset_name(i); i++) json_array_append_new(list, json_string(sim_preset_name(i)));
    list = json_add_array(catalog, "settings");
    for (uint32_t i = 0; i < hosted->settings->count; i++)
        json_array_append_new(list, json_string(hosted->settings->all[i].rule.key));
    list = json_add_array(catalog, "species");
    for (uint32_t slot = 0; slot < SIM_SPECIES_SLOTS; slot++) {
        const sim_species *species = sim_species_in_slot(hosted->world, slot);
        if (species->population > 0) json_array_append_new(list, json_string(species->name));
    }
    add_predators(catalog, hosted->world);
    add_names(catalog, "foods", sim_food_kind_names, SIM_FOOD_KIND_COUNT);
    add_names(catalog, "objects", sim_object_kind_names, SIM_OBJECT_KIND_COUNT);
    add_names(catalog, "genes", sim_gene_names, SIM_DRAWN_GENES);
    add_names(catalog, "further_genes", sim_gene_names + SIM_DRAWN_GENES, SIM_GENE_COUNT - SIM_DRAWN_GENES);
    add_names(catalog, "traits", sim_trait_names, SIM_TRAIT_COUNT);
    add_names(catalog, "moods", sim_mood_names, SIM_MOOD_COUNT);
    add_names(catalog, "layers", sim_layer_names, SIM_LAYER_COUNT);
    return catalog;
}

// Each gives NULL past the last.
static const char *event_name(uint32_t i) { return sim_event_kind_at(i) ? sim_event_kind_at(i)->name : NULL; }
static const char *food_name(uint32_t i) { return i < SIM_FOOD_KIND_COUNT ? sim_food_kind_names[i] : NULL; }
static const char *object_name(uint32_t i) { return i < SIM_OBJECT_KIND_COUNT ? sim_object_kind_names[i] : NULL; }

static const struct {
    const char *list, *noun;
    const char *(*name_at)(uint32_t index);
} fixed_lists[] = {{"events", "event", event_name},
                   {"presets", "preset", sim_preset_name},
                   {"foods", "food", food_name},
                   {"objects", "kind of object", object_name}};

bool catalog_is_fixed(const char *list) {
    for (size_t row = 0; row < COUNT_OF(fixed_lists); row++)
        if (strcmp(fixed_lists[row].list, list) == 0) return true;
    return false;
}

const char *catalog_find(const char *list, const char *typed, failure *why) {
    size_t row = 0;
    while (row < COUNT_OF(fixed_lists) - 1 && strcmp(fixed_lists[row].list, list) != 0) row++;
    assert(strcmp(fixed_lists[row].list, list) == 0);
    spelling guess = spelling_of(typed);
    const char *name = NULL;
    for (uint32_t i = 0; (name = fixed_lists[row].name_at(i)); i++)
        if (name_matches(&guess, name)) return name;
    fail(why, FAILURE_NOT_FOUND, "there is no %s '%s'%s", fixed_lists[row].noun, typed, spelling_hint(&guess));
    return NULL;
}
