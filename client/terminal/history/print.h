// The history's answers, laid out for people.
#pragma once

#include "client/terminal/text/fields.h"
#include "client/terminal/text/output.h"
#include "client/terminal/text/text.h"

enum { SPARKLINE_WIDTH = 60, SCREENFUL = 100, LABEL_WIDTH = 12 };

void print_species_list(const json_t *page, bool with_heading);
void print_events(const json_t *page, bool with_heading);
void print_clips(const json_t *page, bool with_heading);
void print_moments(const json_t *answer);
// Appends what a clip shows, such as "the last of Krakenodon".
void clip_describe(const json_t *clip, buffer *text);
void print_card(const json_t *species);
void print_ancestor(const json_t *answer);
void print_tree(const json_t *answer);
void print_digest(const json_t *answer);
void print_food_web(const json_t *answer);
void print_lineages(const json_t *answer);

static inline const char *glyph(const char *unicode, const char *ascii) {
    return output_is_unicode() ? unicode : ascii;
}
#define HYBRID_MARK glyph("×", "x")
#define EXTINCT_MARK glyph("†", "+")

static inline bool species_is_extinct(const json_t *species) {
    return json_is_number(json_object_get(species, "extinct_tick"));
}

// Its rarity's colour; plain for a common one.
style species_rarity_style(const json_t *species);
// That, and dim if it is extinct.
style species_style(const json_t *species);
// Each is 0xRRGGBB.
uint32_t species_colour(const json_t *species);
uint32_t food_colour(const char *food);
// "hunted out by Shark".
const char *species_fate(const json_t *species);
// "Krakenodon #17".
void print_species_name(const json_t *species);
// World time from its birth to its extinction, or to `tick`.
short_text species_lifetime(const json_t *species, int64_t tick);

#define COUNT(object, key) text_count(field_whole(object, key)).text
static inline const char *plural(int64_t count) { return count == 1 ? "" : "s"; }

// One character of a sparkline.
const char *bar_of(double share_of_top);
// The same, leaving a gap under the line above.
static inline const char *low_bar_of(double share_of_top) { return bar_of(0.74 * share_of_top); }
// Starts a line of a card or a digest.
void print_label(const char *label);
// "predation 1,200; old age 30" after a label, from an object of counts. Nothing if all are zero.
void print_counts(const char *label, json_t *counts);
