#include "server/app/reports/world_reports.h"

#include "common/memory.h"
#include "server/app/reports/catalog.h"
#include "server/app/reports/json_values.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_OBJECTS = 5000 };

json_t *report_extent(const sim_world *world) {
    sim_summary summary = sim_summarise(world);
    return json_pack("{s:o, s:o}", "width", json_rounded(summary.width), "height", json_rounded(summary.height));
}

json_t *report_world(const hosted_world *hosted) {
    sim_summary summary = sim_summarise(hosted->world);
    char seed[24];
    snprintf(seed, sizeof seed, "%" PRIu64, summary.seed);
    json_t *report = json_pack("{s:s, s:s}", "version", SHOAL_VERSION, "seed", seed);
    json_add_whole(report, "tick", summary.tick);
    json_add_whole(report, "fish", summary.fish);
    json_add_whole(report, "population", summary.population);
    json_add_whole(report, "capacity", summary.capacity);
    json_add_whole(report, "hunters", summary.hunters);
    json_add_whole(report, "food", summary.food);
    json_add_whole(report, "species_alive", summary.species_alive);
    json_add_whole(report, "species_total", summary.species_total);
    json_object_set_new(report, "world", report_extent(hosted->world));
    json_add_number(report, "daylight", summary.daylight);
    json_add_number(report, "time_of_day", summary.time_of_day);
    json_add_number(report, "time_of_year", summary.time_of_year);
    json_add_text(report, "detail", summary.tiered ? "tiered" : "full");
    json_add_text(report, "kernel", sim_kernel_name(hosted->world));
    json_add_whole(report, "threads", thread_pool_size(hosted->engine.sim.pool));
    store_recovery recovery = hosted->store ? store_health_of(hosted->store).recovery : STORE_RECOVERY_NONE;
    json_add_text(report, "recovery", store_recovery_names[recovery]);
    tick_timings_describe(&hosted->timings, report);
    return report;
}

static void add_position(json_t *object, vec2 position) {
    json_add_number(object, "x", position.x);
    json_add_number(object, "y", position.y);
}

json_t *report_events(const sim_world *world) {
    sim_event events[SIM_MAX_EVENTS];
    size_t count = sim_events(world, events);
    double tick = (double)sim_summarise(world).tick;
    json_t *list = json_array();
    for (const sim_event *event = events; event < events + count; event++) {
        json_t *row = json_append_object(list);
        json_add_whole(row, "id", event->id);
        json_add_text(row, "name", sim_event_kind_at(event->kind)->name);
        add_position(row, event->position);
        json_add_number(row, "radius", event->radius);
        json_add_number(row, "strength", event->strength);
        json_add_number(row, "seconds_left", fmax(0, (double)event->end_tick - tick) / SIM_TICKS_PER_SECOND);
    }
    return list;
}

json_t *report_objects(const sim_world *world, rect area, const char *kind, failure *why) {
    if (kind && !(kind = catalog_find("objects", kind, why))) return NULL;
    size_t count = sim_objects_in(world, area, &(sim_object){0}, 1), matching = 0;
    sim_object *objects = memory_zeroed(count + 1, sizeof *objects);
    sim_objects_in(world, area, objects, count);
    json_t *report = json_object(), *list = json_add_array(report, "objects");
    for (const sim_object *object = objects; object < objects + count; object++) {
        if ((kind && strcmp(kind, sim_object_kind_names[object->kind]) != 0) || ++matching > MOST_OBJECTS) continue;
        json_t *row = json_append_object(list);
        json_add_whole(row, "id", object->id);
        json_add_text(row, "kind", sim_object_kind_names[object->kind]);
        add_position(row, object->shape.a);
        json_add_number(row, "x2", object->shape.b.x);
        json_add_number(row, "y2", object->shape.b.y);
        json_add_number(row, "radius", object->shape.radius);
        json_add_number(row, "level", object->level);
    }
    json_add_whole(report, "total", matching);
    free(objects);
    return report;
}

static json_t *named_numbers(const char *const *names, const float *numbers, size_t count) {
    json_t *report = json_object();
    for (size_t i = 0; i < count; i++) json_add_number(report, names[i], numbers[i]);
    return report;
}

json_t *report_genes(const float *genome) { return named_numbers(sim_gene_names, genome, SIM_GENE_COUNT); }

json_t *report_traits(const float *traits) { return named_numbers(sim_trait_names, traits, SIM_TRAIT_COUNT); }

json_t *report_creature_rules(const settings *chosen) {
    return json_pack("{s:b, s:b}", "open", settings_number(chosen, SETTING_CREATURES) != 0, "typed_names",
                     settings_number(chosen, SETTING_CREATURE_NAMES) != 0);
}

json_t *report_species(const sim_species *species) {
    json_t *report = json_object();
    json_add_text(report, "name", species->name);
    json_add_text(report, "rarity", sim_rarity_names[species->rarity]);
    json_add_text(report, "gift", sim_gift_names[species->gift]);
    json_add_text(report, "diet", sim_diet_names[species->diet]);
    json_add_text(report, "defence", sim_defence_names[species->defence]);
    json_add_whole(report, "trophic_tier", species->trophic_tier);
    json_add_number(report, "hue", species->hue);
    json_add_number(report, "saturation", species->saturation);
    json_add_number(report, "size", species->traits[SIM_TRAIT_SIZE]);
    json_object_set_new(report, "genome", json_floats(species->genome, SIM_DRAWN_GENES));
    json_object_set_new(report, "traits", report_traits(species->traits));
    return report;
}

static void add_counts(json_t *report, const char *key, const char *const *names, const uint64_t *counts, int count) {
    json_t *object = json_add_object(report, key);
    for (int i = 0; i < count; i++) json_add_whole(object, names[i], counts[i]);
}

void report_measurements(const sim_world *world, json_t *report) {
    sim_survey found = sim_survey_of(world);
    json_t *survey = json_add_object(report, "survey");
    json_add_number(survey, "nearest_median", found.nearest_median);
    json_add_number(survey, "crowded_share", found.crowded_share);
    json_add_number(survey, "polarisation", found.polarisation);
    json_add_number(survey, "neighbours", found.neighbours);
    json_add_number(survey, "slowest", found.slowest);
    json_add_number(survey, "small_fish_generation", found.small_fish_generation);
    json_add_number(survey, "hunter_generation", found.hunter_generation);
    json_add_number(survey, "preferred_celsius", found.preferred_celsius);
    json_add_number(survey, "divergence", found.divergence);

    const sim_totals *counted = sim_totals_of(world);
    json_t *totals = json_add_object(report, "totals");
    json_add_whole(totals, "births", counted->births);
    json_add_whole(totals, "immigrants", counted->immigrants);
    json_add_whole(totals, "meals", counted->meals);
    add_counts(totals, "prey_deaths", sim_death_names, counted->prey_deaths, SIM_DEATH_COUNT);
    add_counts(totals, "hunter_deaths", sim_death_names, counted->hunter_deaths, SIM_DEATH_COUNT);
    add_counts(totals, "energy_spent", sim_expense_names, counted->energy_spent, SIM_EXPENSE_COUNT);
    json_add_whole(totals, "ticks_at_capacity", counted->ticks_at_capacity);
    json_t *at_cap = json_add_array(totals, "ticks_at_species_cap");
    for (int slot = 0; slot < SIM_SPECIES_SLOTS; slot++)
        json_array_append_new(at_cap, json_integer((json_int_t)counted->ticks_at_species_cap[slot]));
}
