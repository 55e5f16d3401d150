#include "client/terminal/history/print.h"

#include "client/terminal/watch/screen/colour.h"
#include "common/memory.h"
#include "protocol/frame/species_look.h"

#include <stdlib.h>
#include <string.h>

style species_rarity_style(const json_t *species) {
    for (size_t i = 1; i < LOOK_RARITIES; i++)
        if (strcmp(field_text(species, "rarity"), look_rarity_names[i]) == 0) return STYLE_RGB(look_rarity_colours[i]);
    return STYLE_PLAIN;
}

style species_style(const json_t *species) {
    return species_rarity_style(species) | (species_is_extinct(species) ? STYLE_DIM : STYLE_BOLD);
}

void print_species_name(const json_t *species) {
    output_print(species_style(species), "%s", field_text(species, "name"));
    output_print(STYLE_DIM, " #%lld", (long long)field_whole(species, "id"));
}

short_text species_lifetime(const json_t *species, int64_t tick) {
    int64_t end = species_is_extinct(species) ? field_whole(species, "extinct_tick") : tick;
    return text_ticks(end - field_whole(species, "born_tick"));
}

const char *bar_of(double share_of_top) {
    static const char *const blocks[] = {"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    static const char *const letters[] = {"_", ".", ",", "-", "=", "+", "*", "#"};
    int level = (int)clamp_f((float)share_of_top * 8, 0, 7);
    return glyph(blocks[level], letters[level]);
}

uint32_t species_colour(const json_t *species) {
    return colour_of_body((float)field_number(species, "hue"), (float)field_number(species, "saturation"));
}

uint32_t food_colour(const char *food) {
    static const struct {
        const char *name;
        uint32_t colour;
    } foods[] = {{"plankton", 0x87d787},
                 {"algae", 0x00af5f},
                 {"krill", 0xff87af},
                 {"carrion", 0xd7875f},
                 {"detritus", 0xafaf87}};
    for (size_t i = 0; i < COUNT_OF(foods); i++)
        if (strcmp(foods[i].name, food) == 0) return foods[i].colour;
    return 0xffd75f;
}

const char *species_fate(const json_t *species) {
    const char *told = field_text(species, "extinction_text");
    return *told ? told : field_text(species, "extinction_cause");
}

void print_label(const char *label) { output_print(STYLE_DIM, "%-*s", LABEL_WIDTH, label); }

typedef struct {
    const char *name;
    int64_t count;
} share;

static int largest_first(const void *left, const void *right) {
    const share *a = left, *b = right;
    return a->count == b->count ? strcmp(a->name, b->name) : a->count > b->count ? -1 : 1;
}

void print_counts(const char *label, json_t *counts) {
    share *shares = memory_zeroed(json_object_size(counts) + 1, sizeof *shares);
    size_t used = 0;
    const char *name;
    json_t *count;
    json_object_foreach(counts, name, count) {
        if (json_integer_value(count) > 0) shares[used++] = (share){name, json_integer_value(count)};
    }
    qsort(shares, used, sizeof *shares, largest_first);
    if (used > 0) print_label(label);
    for (size_t i = 0, column = LABEL_WIDTH, end = (size_t)output_columns(); i < used; i++) {
        short_text number = text_count(shares[i].count);
        size_t width = (size_t)text_width(shares[i].name) + strlen(number.text) + strlen(" ; ");
        if (i > 0 && end > 0 && column + width > end) {
            output_print(STYLE_PLAIN, "\n%*s", LABEL_WIDTH, "");
            column = LABEL_WIDTH;
        }
        output_print(STYLE_PLAIN, i + 1 < used ? "%s %s; " : "%s %s\n", shares[i].name, number.text);
        column += width;
    }
    free(shares);
}
