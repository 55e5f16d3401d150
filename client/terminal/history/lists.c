#include "client/terminal/history/print.h"
#include "client/terminal/history/times.h"
#include "client/terminal/text/table.h"
#include "common/memory.h"

#include <string.h>

static void add_parents(table *rows, const json_t *species) {
    long long first = field_whole(species, "parent_a"), second = field_whole(species, "parent_b");
    if (second)
        table_add(rows, STYLE_PLAIN, "%lld %s %lld", first, HYBRID_MARK, second);
    else if (first)
        table_add(rows, STYLE_PLAIN, "%lld", first);
    else
        table_add(rows, STYLE_DIM, "founder");
}

void print_species_list(const json_t *page, bool with_heading) {
    const json_t *list = json_object_get(page, "species"), *species;
    bool in_the_past = json_object_get(json_array_get(list, 0), "population_then") != NULL;
    const table_column columns[] = {
        {with_heading ? "ID" : NULL, true},   {"NAME", false}, {"PARENTS", false}, {"TIER", true},  {"RARITY", false},
        {in_the_past ? "THEN" : "NOW", true}, {"PEAK", true},  {"LIVED", true},    {"FATE", false},
    };
    table rows = table_of(columns, COUNT_OF(columns));
    FOR_EACH_ITEM(species, list) {
        int64_t population = field_whole(species, in_the_past ? "population_then" : "population");
        table_add(&rows, STYLE_DIM, "%lld", (long long)field_whole(species, "id"));
        table_add(&rows, species_style(species), "%s", field_text(species, "name"));
        add_parents(&rows, species);
        table_add(&rows, STYLE_PLAIN, "%lld", (long long)field_whole(species, "trophic_tier"));
        table_add(&rows, species_rarity_style(species), "%s", field_text(species, "rarity"));
        table_add(&rows, STYLE_PLAIN, "%s", population ? text_count(population).text : "-");
        table_add(&rows, STYLE_PLAIN, "%s", text_count(field_whole(species, "peak_population")).text);
        table_add(&rows, STYLE_PLAIN, "%s", species_lifetime(species, field_whole(page, "tick")).text);
        if (species_is_extinct(species))
            table_add(&rows, STYLE_DIM, "%s %s", EXTINCT_MARK, species_fate(species));
        else
            table_add(&rows, STYLE_GOOD, "alive");
    }
    table_finish(&rows);
}

void print_events(const json_t *page, bool with_heading) {
    const table_column columns[] = {
        {!with_heading       ? NULL
         : times_are_local() ? "TIME"
                             : "TIME (UTC)",
         false},
        {"TICK", true},
        {"KIND", false},
        {"SOURCE", false},
        {"PLACE", false},
        {"DETAIL", false},
    };
    const json_t *list = json_object_get(page, "events"), *event;
    table rows = table_of(columns, COUNT_OF(columns));
    FOR_EACH_ITEM(event, list) {
        table_add(&rows, STYLE_PLAIN, "%s", times_minute(event, "at", false).text);
        table_add(&rows, STYLE_DIM, "%lld", (long long)field_whole(event, "tick"));
        table_add(&rows, STYLE_ACCENT, "%s", field_text(event, "kind"));
        const char *source = field_text(event, "source"), *actor = field_text(event, "actor");
        if (*actor && strcmp(actor, source) != 0)
            table_add(&rows, STYLE_PLAIN, "%s (%s)", source, actor);
        else
            table_add(&rows, STYLE_PLAIN, "%s", source);
        if (json_is_number(json_object_get(event, "x")))
            table_add(&rows, STYLE_PLAIN, "%.0f, %.0f", field_number(event, "x"), field_number(event, "y"));
        else
            table_add(&rows, STYLE_DIM, "-");
        const char *detail = field_text(event, "detail"), *species = field_text(event, "species");
        if (strcmp(field_text(event, "kind"), "immigration") == 0)
            table_add(&rows, STYLE_GOOD, "%s, from the open ocean: %s", species, detail);
        else if (strstr(detail, species))
            table_add(&rows, STYLE_PLAIN, "%s", detail);
        else
            table_add(&rows, STYLE_PLAIN, "%s: %s", species, detail);
    }
    table_finish(&rows);
}
