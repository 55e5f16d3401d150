// A species' card, and a common ancestor.
#include "client/terminal/history/changes.h"
#include "client/terminal/history/portraits.h"
#include "client/terminal/history/print.h"
#include "client/terminal/history/times.h"
#include "client/terminal/text/table.h"
#include "common/maths.h"
#include "common/memory.h"

#include <string.h>

enum { MOST_CHILDREN = 8, MOST_IN_DIET = 4 };

static void print_sparkline(const json_t *counts) {
    const json_t *count;
    double top = 1;
    FOR_EACH_ITEM(count, counts) top = fmax(top, json_number_value(count));
    if (json_array_size(counts) < 2) return;
    print_label("");
    FOR_EACH_ITEM(count, counts) output_print(STYLE_ACCENT, "%s", bar_of(json_number_value(count) / top));
    output_print(STYLE_PLAIN, "\n");
}

static const char *origin_in_words(const char *origin) {
    static const char *const words[][2] = {{"founder", "one of the sea's founders"},
                                           {"hybrid", "a hybrid, which takes after its first parent"},
                                           {"split", "a group that split from its parent"},
                                           {"visitor", "made by a visitor"}};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (strcmp(words[i][0], origin) == 0) return words[i][1];
    return origin;
}

static void print_origin(const json_t *species) {
    const json_t *parents = json_object_get(species, "parents"), *place = json_object_get(species, "birthplace"),
                 *parent;
    print_label("Origin");
    output_print(STYLE_PLAIN, "%s\n", origin_in_words(field_text(species, "origin")));
    print_label("Parents");
    FOR_EACH_ITEM(parent, parents) {
        if (parent_index > 0) output_print(STYLE_PLAIN, " %s ", HYBRID_MARK);
        print_species_name(parent);
    }
    output_print(STYLE_PLAIN, "%s\n", json_array_size(parents) ? "" : "none");
    print_label("Born");
    output_print(STYLE_PLAIN, "%s, tick %s, at %.0f, %.0f\n", times_minute(species, "born_at", true).text,
                 COUNT(species, "born_tick"), field_number(place, "x"), field_number(place, "y"));
}

static void print_life(const json_t *species) {
    short_text lifetime = species_lifetime(species, field_whole(species, "tick"));
    int64_t restockings = field_whole(species, "restock_count");
    if (species_is_extinct(species)) {
        print_label("Extinct");
        output_print(STYLE_PLAIN, "%s, after %s: ", times_minute(species, "extinct_at", true).text, lifetime.text);
        output_print(STYLE_BAD, "%s\n", species_fate(species));
    } else {
        print_label("Alive");
        output_print(STYLE_GOOD, "%s strong", COUNT(species, "population"));
        output_print(STYLE_PLAIN, restockings ? ", first seen %s ago\n" : ", after %s\n", lifetime.text);
    }
    if (restockings > 0) {
        print_label("Restocked");
        output_print(STYLE_ACCENT, "died out and was restocked %s time%s from the open ocean",
                     text_count(restockings).text, plural(restockings));
        output_print(STYLE_PLAIN, "\n%*slast at tick %s (%s ago)\n", LABEL_WIDTH, "",
                     COUNT(species, "last_restock_tick"),
                     text_ticks(field_whole(species, "tick") - field_whole(species, "last_restock_tick")).text);
    }
    int64_t births = field_whole(species, "births"), generations = field_whole(species, "generations");
    print_label("Population");
    output_print(STYLE_PLAIN, "peak %s; %s birth%s in %s generation%s\n", COUNT(species, "peak_population"),
                 text_count(births).text, plural(births), text_count(generations).text, plural(generations));
    print_sparkline(json_object_get(species, "census"));
    print_counts("All deaths", json_object_get(species, "deaths"));
}

static void print_diet(const char *label, const json_t *list) {
    if (json_array_size(list) == 0) return;
    print_label(label);
    double rest = 1;
    const json_t *item;
    FOR_EACH_ITEM(item, list) {
        const char *food = field_text(item, "food");
        double share = field_number(item, "share");
        if (item_index == MOST_IN_DIET || (item_index > 0 && share < 0.005)) break;
        output_print(STYLE_PLAIN, "%s", item_index ? "; " : "");
        output_print(STYLE_RGB(*food ? food_colour(food) : species_colour(item)), "%s",
                     *food ? food : field_text(item, "name"));
        output_print(STYLE_PLAIN, " %.0f%%", 100 * share);
        rest -= share;
    }
    output_print(STYLE_DIM, rest >= 0.01 ? "; others %.0f%%\n" : "\n", 100 * rest);
}

static void print_food_chain(const json_t *species) {
    print_diet("Eats", json_object_get(species, "eats"));
    print_diet("Eaten by", json_object_get(species, "eaten_by"));
    if (!json_is_number(json_object_get(species, "parasite_burden"))) return;
    print_label("Parasites");
    output_print(STYLE_PLAIN, "%s %.0f%% of its meals\n", species_is_extinct(species) ? "took" : "take",
                 100 * field_number(species, "parasite_burden"));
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
    if (json_object_size(values) == 0) return;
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
    print_portraits(species);
    print_origin(species);
    print_life(species);
    print_food_chain(species);
    print_label("Ways");
    output_print(STYLE_PLAIN, "formation: %s; defence: %s", field_text(species, "formation"),
                 field_text(species, "defence"));
    if (strcmp(field_text(species, "gift"), "none") != 0)
        output_print(STYLE_PLAIN, "; gift: %s", field_text(species, "gift"));
    if (!is_common) output_print(STYLE_PLAIN, "; excels in %s", field_text(species, "signature_trait"));
    output_print(STYLE_PLAIN, "\n");
    print_offspring(species);
    print_changes(species);
    print_values("Traits", json_object_get(species, "traits"), is_common ? "" : field_text(species, "signature_trait"),
                 false);
    print_values("Genes", json_object_get(species, "genes"), "", true);
    print_values("Genes of colour, diet and behaviour", json_object_get(species, "further_genes"), "", true);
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
    output_print(STYLE_PLAIN, ", born %s, %s\n", times_minute(ancestor, "born_at", true).text,
                 species_is_extinct(ancestor) ? "now extinct" : "still alive");
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        int64_t steps = field_whole(answer, sides[i][1]);
        if (steps == 0) continue;
        output_print(STYLE_PLAIN, "  %s speciation%s before ", text_count(steps).text, plural(steps));
        print_species_name(json_object_get(answer, sides[i][0]));
        output_print(STYLE_PLAIN, "\n");
    }
}
