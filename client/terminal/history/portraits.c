#include "client/terminal/history/portraits.h"

#include "client/terminal/history/print.h"
#include "client/terminal/watch/sea/anatomy.h"

#include <stdio.h>

// A cell has 2 by 4 dots.
enum { COLUMNS = 24, ROWS = 6, GAP = 2, MOST_SHOWN = 3, LONGEST_DOTS = 38, SHORTEST_DOTS = 16 };

typedef struct {
    species_look look;
    anatomy body;
    float length; // in dots
    colour skin;
    int64_t age;
} portrait;

static uint8_t as_byte(double share) { return (uint8_t)lrintf(clamp_f((float)share, 0, 1) * UINT8_MAX); }

static portrait portrait_of(const json_t *card, const json_t *look, double largest_size) {
    portrait self = {.length = max_f(SHORTEST_DOTS, (float)(LONGEST_DOTS * field_number(look, "size") / largest_size)),
                     .skin = species_colour(look),
                     .age = field_whole(look, "tick") - field_whole(card, "born_tick")};
    for (size_t gene = 0; gene < LOOK_GENES; gene++)
        self.look.genes[gene] = as_byte(json_number_value(json_array_get(json_object_get(look, "genome"), gene)));
    self.body = anatomy_of(&self.look, self.length, 0);
    return self;
}

static colour colour_of(const portrait *self, body_part part) {
    switch (part) {
    case PART_LAMP: return 0xfff6b0;
    case PART_SHELL: return colour_scale(self->skin, 0.65f);
    case PART_FIN: return colour_scale(self->skin, 0.8f);
    case PART_MARKING: return colour_mix(self->skin, anatomy_accent(&self->look), anatomy_contrast(&self->body));
    default: return self->skin;
    }
}

typedef struct {
    uint32_t dots;  // as braille numbers them
    body_part part; // the commonest
} portrait_cell;

static portrait_cell cell_at(const portrait *self, int column, int row) {
    static const uint32_t bits[4][2] = {{0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}};
    int counts[PART_LAMP + 1] = {0};
    portrait_cell cell = {0};
    for (int dot = 0; dot < 8; dot++) {
        int x = 2 * column + dot % 2 - COLUMNS, y = 4 * row + dot / 2 - 2 * ROWS;
        body_part part =
            anatomy_part_at(&self->body, vec2_scale((vec2){(float)x + 0.5f, (float)y + 0.5f}, 1 / self->length));
        if (part == PART_NONE || part == PART_EYE) continue;
        cell.dots |= bits[dot / 2][dot % 2];
        if (++counts[part] > counts[cell.part]) cell.part = part;
    }
    return cell;
}

// Spaces are written only before something, and a row with nothing in it is left out.
static void print_dots(const portrait *shown, int count, int row) {
    int written = 0;
    for (int column = 0; column < count * (COLUMNS + GAP); column++) {
        const portrait *self = &shown[column / (COLUMNS + GAP)];
        int within = column % (COLUMNS + GAP);
        portrait_cell cell = within < COLUMNS ? cell_at(self, within, row) : (portrait_cell){0};
        if (!cell.dots) continue;
        output_print(STYLE_PLAIN, "%*s", column - written, "");
        output_print(STYLE_RGB(colour_of(self, cell.part)), "\xe2%c%c", 0xa0 | cell.dots >> 6, 0x80 | (cell.dots & 63));
        written = column + 1;
    }
    if (written) output_print(STYLE_PLAIN, "\n");
}

static void print_centred(style look, const char *text, int place, int *written) {
    int start = place * (COLUMNS + GAP) + (COLUMNS - text_width(text)) / 2;
    output_print(STYLE_PLAIN, "%*s", max_i(start - *written, 0), "");
    output_print(look, "%s", text);
    *written = start + text_width(text);
}

static void print_sprites(const portrait *shown, int count) {
    for (int i = 0, written = 0; i < count; i++)
        print_centred(STYLE_RGB(shown[i].skin), anatomy_sprite(&shown[i].look, COLUMNS), i, &written);
    output_print(STYLE_PLAIN, "\n");
}

static void print_captions(const portrait *shown, int count, bool extinct) {
    for (int i = 0, written = 0; i < count; i++) {
        char between[48];
        snprintf(between, sizeof between, "after %s", text_ticks(shown[i].age).text);
        const char *caption = i == 0 ? "at first" : i + 1 < count ? between : extinct ? "at the last" : "now";
        print_centred(STYLE_DIM, caption, i, &written);
    }
    output_print(STYLE_PLAIN, "\n");
}

void print_portraits(const json_t *card) {
    const json_t *looks = json_object_get(card, "looks"), *look;
    int all = (int)json_array_size(looks), count = min_i(all, MOST_SHOWN);
    if (output_columns()) count = min_i(count, (output_columns() + GAP) / (COLUMNS + GAP));
    if (count < min_i(all, 2) || count <= 0) return;
    double largest_size = 1;
    FOR_EACH_ITEM(look, looks) largest_size = fmax(largest_size, field_number(look, "size"));
    portrait shown[MOST_SHOWN] = {0};
    for (int i = 0; i < count; i++)
        shown[i] = portrait_of(card, json_array_get(looks, i * (all - 1) / max_i(count - 1, 1)), largest_size);
    output_print(STYLE_PLAIN, "\n");
    for (int row = 0; row < ROWS && output_is_unicode(); row++) print_dots(shown, count, row);
    if (!output_is_unicode()) print_sprites(shown, count);
    print_captions(shown, count, species_is_extinct(card));
    output_print(STYLE_PLAIN, "\n");
}
