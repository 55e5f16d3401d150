// The answers that read as prose: a species' card, a common ancestor and the digest.
#include "client/terminal/history/print.h"
#include "client/terminal/text/table.h"
#include "common/maths.h"
#include "common/memory.h"

#include <stdlib.h>
#include <string.h>

#define COUNT(object, key) text_count(field_whole(object, key)).text

enum { LABEL_WIDTH = 12, MOST_CHILDREN = 8 };

static void print_label(const char *label) { output_print(STYLE_DIM, "%-*s", LABEL_WIDTH, label); }

static const char *plural(int64_t count) { return count == 1 ? "" : "s"; }

typedef struct {
    const char *name;
    int64_t count;
} share;

static int largest_first(const void *left, const void *right) {
    const share *a = left, *b = right;
    return a->count == b->count ? strcmp(a->name, b->name) : a->count > b->count ? -1 : 1;
}

// "predation 1,200, old age 30", from an object of counts. Nothing if all are zero.
static void print_counts(const char *label, json_t *counts) {
    share *shares = memory_zeroed(json_object_size(counts) + 1, sizeof *shares);
    size_t used = 0;
    const char *name;
    json_t *count;
    json_object_foreach(counts, name, count) {
        if (json_integer_value(count) > 0) shares[used++] = (share){name, json_integer_value(count)};
    }
    qsort(shares, used, sizeof *shares, largest_first);
    if (used > 0) print_label(label);
    for (size_t i = 0; i < used; i++)
        output_print(STYLE_PLAIN, i + 1 < used ? "%s %s; " : "%s %s\n", shares[i].name,
                     text_count(shares[i].count).text);
    free(shares);
}

static const char *bar_of(double share_of_top) {
    static const char *const blocks[] = {"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    static const char *const letters[] = {"_", ".", ",", "-", "=", "+", "*", "#"};
    int level = (int)clamp_f((float)share_of_top * 8, 0, 7);
    return glyph(blocks[level], letters[level]);
}

static void print_sparkline(const json_t *counts) {
    const json_t *count;
    double top = 1;
    FOR_EACH_ITEM(count, counts) top = fmax(top, json_number_value(count));
    if (json_array_size(counts) < 2) return;
    print_label("");
    FOR_EACH_ITEM(count, counts) output_print(STYLE_ACCENT, "%s", bar_of(json_number_value(count) / top));
    output_print(STYLE_PLAIN, "\n");
}

static void print_origin(const json_t *species) {
    const json_t *parents = json_object_get(species, "parents"), *place = json_object_get(species, "birthplace"),
                 *parent;
    print_label("Parents");
    FOR_EACH_ITEM(parent, parents) {
        if (parent_index > 0) output_print(STYLE_PLAIN, " %s ", HYBRID_MARK);
        print_species_name(parent);
    }
    output_print(STYLE_PLAIN, "%s\n", json_array_size(parents) ? "" : "none: a founder");
    print_label("Born");
    output_print(STYLE_PLAIN, "%s UTC, tick %s, at %.0f, %.0f\n", text_minute(species, "born_at").text,
                 COUNT(species, "born_tick"), field_number(place, "x"), field_number(place, "y"));
}

static void print_life(const json_t *species) {
    short_text lifetime = species_lifetime(species, field_whole(species, "tick"));
    if (species_is_extinct(species)) {
        print_label("Extinct");
        output_print(STYLE_PLAIN, "%s UTC, after %s: ", text_minute(species, "extinct_at").text, lifetime.text);
        output_print(STYLE_BAD, "%s\n", field_text(species, "extinction_cause"));
    } else {
        print_label("Alive");
        output_print(STYLE_GOOD, "%s strong", COUNT(species, "population"));
        output_print(STYLE_PLAIN, ", after %s\n", lifetime.text);
    }
    int64_t births = field_whole(species, "births"), generations = field_whole(species, "generations");
    print_label("Population");
    output_print(STYLE_PLAIN, "peak %s; %s birth%s in %s generation%s\n", COUNT(species, "peak_population"),
                 text_count(births).text, plural(births), text_count(generations).text, plural(generations));
    print_sparkline(json_object_get(species, "census"));
    print_counts("Deaths", json_object_get(species, "deaths"));
}

static void print_offspring(const json_t *species) {
    const json_t *child;
    int64_t children = field_whole(species, "child_count");
    if (children == 0) return;
    print_label("Descendants");
    output_print(STYLE_PLAIN, "%s species, %s of them alive\n", COUNT(species, "descendant_count"),
                 COUNT(species, "living_descendant_count"));
    FOR_EACH_ITEM(child, json_object_get(species, "children")) {
        if (child_index == MOST_CHILDREN) break;
        print_label(child_index == 0 ? "Children" : "");
        print_species_name(child);
        output_print(STYLE_DIM, "%s\n", species_is_extinct(child) ? glyph(" †", " +") : "");
    }
    if (children <= MOST_CHILDREN) return;
    print_label("");
    output_print(STYLE_DIM, "and %s more\n", text_count(children - MOST_CHILDREN).text);
}

static void print_values(const char *title, json_t *values, const char *starred, bool as_bars) {
    static const table_column columns[] = {{NULL, false}, {NULL, true},  {NULL, false},
                                           {NULL, true},  {NULL, false}, {NULL, true}};
    output_print(STYLE_DIM, "\n%s\n", title);
    table cells = table_of(columns, COUNT_OF(columns));
    const char *name;
    json_t *value;
    json_object_foreach(values, name, value) {
        style look = strcmp(name, starred) == 0 ? STYLE_ACCENT : STYLE_PLAIN;
        double number = json_number_value(value);
        table_add(&cells, look, "  %-14s", name);
        table_add(&cells, look, "%s %5.*f", as_bars ? glyph(bar_of(number), " ") : " ", fabs(number) < 100 ? 2 : 0,
                  number);
    }
    table_finish(&cells);
}

void print_card(const json_t *species) {
    bool is_common = strcmp(field_text(species, "rarity"), "common") == 0;
    print_species_name(species);
    output_print(species_rarity_style(species), "  %s", field_text(species, "rarity"));
    output_print(STYLE_PLAIN, " %s, tier %lld, %.0f units long\n", field_text(species, "diet"),
                 (long long)field_whole(species, "trophic_tier"), field_number(species, "size"));
    print_origin(species);
    print_life(species);
    print_label("Ways");
    output_print(STYLE_PLAIN, "formation: %s; defence: %s", field_text(species, "formation"),
                 field_text(species, "defence"));
    if (strcmp(field_text(species, "gift"), "none") != 0)
        output_print(STYLE_PLAIN, "; gift: %s", field_text(species, "gift"));
    if (!is_common) output_print(STYLE_PLAIN, "; excels in %s", field_text(species, "signature_trait"));
    output_print(STYLE_PLAIN, "\n");
    print_offspring(species);
    print_values("Traits", json_object_get(species, "traits"), is_common ? "" : field_text(species, "signature_trait"),
                 false);
    print_values("Genes", json_object_get(species, "genes"), "", true);
}

void print_ancestor(const json_t *answer) {
    static const char *const sides[][2] = {{"a", "steps_a"}, {"b", "steps_b"}};
    const json_t *ancestor = json_object_get(answer, "ancestor");
    if (!json_is_object(ancestor)) {
        print_species_name(json_object_get(answer, "a"));
        output_print(STYLE_PLAIN, " and ");
        print_species_name(json_object_get(answer, "b"));
        output_print(STYLE_PLAIN, " share no ancestor: they come from different founders.\n");
        return;
    }
    print_species_name(ancestor);
    output_print(STYLE_PLAIN, ", born %s UTC, %s\n", text_minute(ancestor, "born_at").text,
                 species_is_extinct(ancestor) ? "now extinct" : "still alive");
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        int64_t steps = field_whole(answer, sides[i][1]);
        if (steps == 0) continue;
        output_print(STYLE_PLAIN, "  %s speciation%s before ", text_count(steps).text, plural(steps));
        print_species_name(json_object_get(answer, sides[i][0]));
        output_print(STYLE_PLAIN, "\n");
    }
}

static void print_notable(const json_t *list, int64_t tick) {
    static const table_column columns[] = {{NULL, false}, {NULL, false}, {NULL, true}, {NULL, false}};
    const json_t *species;
    table rows = table_of(columns, COUNT_OF(columns));
    FOR_EACH_ITEM(species, list) {
        bool extinct = species_is_extinct(species);
        table_add(&rows, species_style(species), "%*s%s", LABEL_WIDTH, "", field_text(species, "name"));
        table_add(&rows, STYLE_DIM, "#%lld", (long long)field_whole(species, "id"));
        table_add(&rows, STYLE_PLAIN, "%s", COUNT(species, extinct ? "peak_population" : "population"));
        if (extinct)
            table_add(&rows, STYLE_DIM, "at its peak; %s %s after %s", EXTINCT_MARK,
                      field_text(species, "extinction_cause"), species_lifetime(species, tick).text);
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
    print_notable(json_object_get(answer, "extinct"), tick);
    print_event_counts(json_object_get(answer, "events"));
}
