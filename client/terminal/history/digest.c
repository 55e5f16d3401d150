// What happened in a span of time.
#include "client/terminal/history/print.h"
#include "client/terminal/text/table.h"
#include "common/memory.h"

static void print_notable(const json_t *list, int64_t tick) {
    static const table_column columns[] = {{NULL, false}, {NULL, false}, {NULL, true}, {NULL, false}};
    const json_t *species;
    table rows = table_of(columns, COUNT_OF(columns));
    FOR_EACH_ITEM(species, list) {
        bool extinct = species_is_extinct(species);
        table_add(&rows, species_style(species), "%*s%s", LABEL_WIDTH, "", field_text(species, "name"));
        table_add(&rows, STYLE_DIM, "#%lld", (long long)field_whole(species, "id"));
        bool is_past = json_object_get(species, "population_then") != NULL;
        table_add(&rows, STYLE_PLAIN, "%s",
                  COUNT(species, is_past   ? "population_then"
                                 : extinct ? "peak_population"
                                           : "population"));
        if (is_past)
            table_add(&rows, STYLE_DIM, "at the end of that time");
        else if (extinct)
            table_add(&rows, STYLE_DIM, "at its peak; %s after %s, %s", EXTINCT_MARK,
                      species_lifetime(species, tick).text, species_fate(species));
        else
            table_add(&rows, STYLE_DIM, "alive, %s old", species_lifetime(species, tick).text);
    }
    table_finish(&rows);
}

static void print_event_counts(const json_t *events) {
    json_t *by_source = json_object(), *counts;
    const json_t *event;
    FOR_EACH_ITEM(event, events) {
        if (!json_object_get(by_source, field_text(event, "source")))
            json_object_set_new(by_source, field_text(event, "source"), json_object());
        json_object_set(json_object_get(by_source, field_text(event, "source")), field_text(event, "kind"),
                        json_object_get(event, "count"));
    }
    if (json_object_size(by_source) > 0) output_print(STYLE_BOLD, "\nEvents\n");
    const char *source;
    json_object_foreach(by_source, source, counts) print_counts(source, counts);
    json_decref(by_source);
}

// From a list of `name` and `count`.
static void print_named_counts(const char *label, const json_t *list) {
    json_t *counts = json_object();
    const json_t *item;
    FOR_EACH_ITEM(item, list) json_object_set(counts, field_text(item, "name"), json_object_get(item, "count"));
    print_counts(label, counts);
    json_decref(counts);
}

static void print_arrivals(const json_t *arrivals) {
    int64_t total = 0;
    const json_t *founder;
    FOR_EACH_ITEM(founder, arrivals) total += field_whole(founder, "count");
    if (total == 0) return;
    output_print(STYLE_BOLD, "\n%s arrival%s from the open ocean\n", text_count(total).text, plural(total));
    print_named_counts("Founders", arrivals);
}

void print_digest(const json_t *answer) {
    int64_t tick = field_whole(answer, "tick");
    output_print(STYLE_BOLD, "%s animals of %s species\n", COUNT(answer, "population"), COUNT(answer, "alive"));
    print_notable(json_object_get(answer, "largest"), tick);
    output_print(STYLE_BOLD, "\n%s new species\n", COUNT(answer, "born_count"));
    print_counts("By rarity", json_object_get(answer, "rarities"));
    print_notable(json_object_get(answer, "born"), tick);
    output_print(STYLE_BOLD, "\n%s extinction%s\n", COUNT(answer, "extinct_count"),
                 plural(field_whole(answer, "extinct_count")));
    print_counts("By cause", json_object_get(answer, "causes"));
    print_named_counts("By hunter", json_object_get(answer, "hunters"));
    print_notable(json_object_get(answer, "extinct"), tick);
    print_arrivals(json_object_get(answer, "arrivals"));
    print_event_counts(json_object_get(answer, "events"));
}
