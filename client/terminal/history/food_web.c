// The food web, from the top hunters down to the foods: a line for each, with a bar of where its meals come from.
#include "client/terminal/history/print.h"
#include "common/maths.h"

#include <string.h>

enum { BAR_WIDTH = 16, MOST_NAMED = 4, NUMBER_WIDTH = 8, WIDEST_NAME = 28, UNKNOWN_WIDTH = 120 };

typedef struct {
    const json_t *answer;
    int names_width;
} web;

// A part of a line's meals.
typedef struct {
    const char *name;
    uint32_t colour;
    double share;
} portion;

static const json_t *species_with_id(const web *self, int64_t id) {
    const json_t *species;
    FOR_EACH_ITEM(species, json_object_get(self->answer, "species")) {
        if (field_whole(species, "id") == id) return species;
    }
    return NULL;
}

static portion portion_of_species(const web *self, int64_t id, double share) {
    const json_t *species = species_with_id(self, id);
    return (portion){field_text(species, "name"), species_colour(species), share};
}

// Neighbours differ in texture as well as in colour, which may be alike or absent.
static void print_bar(const portion *parts, int count) {
    static const char *const textures[MOST_NAMED][2] = {{"▆", "#"}, {"▅", "="}, {"▄", "+"}, {"▃", "-"}};
    double sum = 0;
    int column = 0;
    for (int i = 0; i < count; i++)
        for (sum += parts[i].share; column < BAR_WIDTH && column + 0.5 <= sum * BAR_WIDTH; column++)
            output_print(STYLE_RGB(parts[i].colour), "%s", glyph(textures[i][0], textures[i][1]));
    for (; column < BAR_WIDTH; column++) output_print(STYLE_DIM, "%s", count ? glyph("▁", ".") : " ");
}

// As many as the line has room for, and at least one.
static void print_portions(const web *self, const portion *parts, int count) {
    print_bar(parts, count);
    int room =
        (output_columns() ? output_columns() : UNKNOWN_WIDTH) - self->names_width - 2 * NUMBER_WIDTH - BAR_WIDTH - 4;
    for (int i = 0; i < count && parts[i].share >= 0.005; i++) {
        room -= text_width(parts[i].name) + (int)strlen("  99%") + 1;
        if (room < 0 && i > 0) break;
        output_print(STYLE_RGB(parts[i].colour), "  %s", parts[i].name);
        output_print(STYLE_PLAIN, " %.0f%%", 100 * parts[i].share);
    }
    output_print(STYLE_PLAIN, "\n");
}

static int width_of(const json_t *species) {
    return text_width(field_text(species, "name")) + snprintf(NULL, 0, " #%lld", (long long)field_whole(species, "id"));
}

static void print_eater(const web *self, const json_t *species) {
    portion parts[MOST_NAMED];
    int count = 0;
    const json_t *link;
    FOR_EACH_ITEM(link, json_object_get(self->answer, "links")) {
        if (field_whole(link, "species_id") != field_whole(species, "id") || count == MOST_NAMED) continue;
        const char *food = field_text(link, "food");
        double share = field_number(link, "share");
        parts[count++] = *food ? (portion){food, food_colour(food), share}
                               : portion_of_species(self, field_whole(link, "prey_id"), share);
    }
    output_print(STYLE_RGB(species_colour(species)), "%s ", glyph("●", "*"));
    print_species_name(species);
    output_print(STYLE_PLAIN, "%*s", max_i(0, self->names_width - width_of(species)), "");
    bool gone = species_is_extinct(species) && field_whole(species, "population_then") == 0;
    if (gone)
        output_print(STYLE_DIM, "%*s%s", NUMBER_WIDTH - 1, "", EXTINCT_MARK);
    else
        output_print(STYLE_PLAIN, "%*s", NUMBER_WIDTH, COUNT(species, "population_then"));
    output_print(STYLE_DIM, "%*s  ", NUMBER_WIDTH, field_whole(species, "eaten") ? COUNT(species, "eaten") : "-");
    print_portions(self, parts, count);
}

static void print_food(const web *self, const json_t *food) {
    const char *name = field_text(food, "food");
    portion parts[MOST_NAMED];
    int count = 0;
    const json_t *link;
    FOR_EACH_ITEM(link, json_object_get(self->answer, "links")) {
        if (strcmp(field_text(link, "food"), name) == 0 && count < MOST_NAMED)
            parts[count++] = portion_of_species(self, field_whole(link, "species_id"),
                                                field_number(link, "count") / fmax(1, field_number(food, "count")));
    }
    output_print(STYLE_RGB(food_colour(name)), "%s %s", glyph("○", "o"), name);
    output_print(STYLE_DIM, "%*s  ", max_i(0, self->names_width - text_width(name)) + 2 * NUMBER_WIDTH,
                 COUNT(food, "count"));
    print_portions(self, parts, count);
}

static void print_heading(const web *self, const char *title, const char *alive, const char *meals) {
    output_print(STYLE_BOLD, "\n%-*s", self->names_width + 2, title);
    output_print(STYLE_DIM, "%*s%*s  %s\n", NUMBER_WIDTH, alive, NUMBER_WIDTH, "EATEN", meals);
}

static void print_tier(const web *self, int64_t tier) {
    static const char *const titles[] = {"Tier 1: grazers", "Tier 2: foragers", "Tier 3: hunters", "Tier 4: hunters",
                                         "Tier 5: top hunters"};
    bool headed = false;
    const json_t *species;
    FOR_EACH_ITEM(species, json_object_get(self->answer, "species")) {
        if (field_whole(species, "trophic_tier") != tier) continue;
        if (!headed) print_heading(self, titles[tier - 1], "ALIVE", "EATS");
        headed = true;
        print_eater(self, species);
    }
}

void print_food_web(const json_t *answer) {
    if (json_array_size(json_object_get(answer, "links")) == 0) {
        fputs("No meal had been recorded by then.\n", stderr);
        return;
    }
    web self = {answer, (int)strlen("Tier 5: top hunters")};
    const json_t *item;
    FOR_EACH_ITEM(item, json_object_get(answer, "species")) {
        self.names_width = max_i(self.names_width, min_i(width_of(item), WIDEST_NAME));
    }
    int64_t end = field_whole(answer, "to_tick"), ago = field_whole(answer, "tick") - end;
    output_print(STYLE_PLAIN, "Who ate what in the %s up to %s%s\n",
                 text_ticks(end - field_whole(answer, "from_tick")).text, ago > 0 ? text_ticks(ago).text : "now",
                 ago > 0 ? " ago" : "");
    for (int64_t tier = 5; tier >= 1; tier--) print_tier(&self, tier);
    print_heading(&self, "Foods", "", "FEEDS");
    FOR_EACH_ITEM(item, json_object_get(answer, "foods")) print_food(&self, item);
}
