// The species and population panes. Their curves are the server's census, then the present count.
#include "client/terminal/text/fields.h"
#include "client/terminal/text/text.h"
#include "client/terminal/watch/panes/panes.h"
#include "client/terminal/watch/panes/theme.h"
#include "client/terminal/watch/sea/sea.h"

enum { MOST_SAMPLES = 128, SPARK_COLUMNS = 8, FIRST_HUNTING_TROPHIC_TIER = 3 };

typedef struct {
    float values[MOST_SAMPLES + 1];
    int count;
} curve;

int species_by_population(const scene *sea, uint8_t slots[LOOK_SLOTS]) {
    int count = 0;
    for (int slot = 0; slot < LOOK_SLOTS; slot++) {
        if (!sea->species[slot].id || sea->populations[slot] == 0) continue;
        int place = count++;
        for (; place > 0 && sea->populations[slots[place - 1]] < sea->populations[slot]; place--)
            slots[place] = slots[place - 1];
        slots[place] = (uint8_t)slot;
    }
    return count;
}

// Which species a curve sums: one by its id, or else all that hunt or all that do not.
typedef struct {
    uint32_t id;
    bool hunters;
} selection;

static bool selects(selection wanted, int64_t id, int64_t trophic_tier) {
    return wanted.id ? id == wanted.id : (trophic_tier >= FIRST_HUNTING_TROPHIC_TIER) == wanted.hunters;
}

static curve curve_of(const session *self, selection wanted) {
    int samples = min_i((int)json_array_size(json_object_get(self->census, "ticks")), MOST_SAMPLES);
    curve sum = {.count = samples + 1};
    const json_t *species = NULL;
    FOR_EACH_ITEM(species, json_object_get(self->census, "species")) {
        if (!selects(wanted, field_whole(species, "id"), field_whole(species, "trophic_tier"))) continue;
        const json_t *counts = json_object_get(species, "population");
        for (int i = 0; i < samples; i++) sum.values[i] += (float)json_number_value(json_array_get(counts, (size_t)i));
    }
    for (int slot = 0; slot < LOOK_SLOTS; slot++) {
        const species_look *look = &self->sea->species[slot];
        if (selects(wanted, look->id, look->tier)) sum.values[samples] += (float)self->sea->populations[slot];
    }
    return sum;
}

// Bars in eighths of a row. The scale spans the curve's own range, but at least a fifth of its peak, so that noise
// does not look like drama.
static void draw_curve(screen *on, region area, const curve *of, colour ink) {
    float low = of->values[0], high = 1;
    for (int i = 0; i < of->count; i++) low = min_f(low, of->values[i]), high = max_f(high, of->values[i]);
    float padding = max_f(low - 0.8f * high, 0) / 2;
    low -= padding;
    high += padding;
    for (int column = 0; column < area.columns; column++) {
        float along = (float)(of->count - 1) * (float)column / (float)max_i(area.columns - 1, 1);
        float value =
            mix_f(of->values[(int)along], of->values[min_i((int)along + 1, of->count - 1)], along - floorf(along));
        int eighths = value > 0 ? 1 + (int)((value - low) / (high - low) * (float)(8 * area.rows - 3)) : 0;
        for (int row = area.rows - 1; row >= 0 && eighths > 0; row--, eighths -= 8)
            screen_put(on, area.left + column, area.top + row, L'▁' - 1 + min_i(eighths, 8), ink);
    }
}

void draw_species(session *self, region area) {
    uint8_t slots[LOOK_SLOTS];
    int count = species_by_population(self->sea, slots), shown = count < area.rows ? count : max_i(area.rows - 2, 0);
    for (int row = 0; row < shown; row++) {
        const species_look *look = &self->sea->species[slots[row]];
        colour ink = sea_species_colour(look);
        pen line = pen_in(&self->picture, area, row);
        pen_write_last(&line, THEME_TEXT, "%7s", text_count(self->sea->populations[slots[row]]).text);
        curve history = curve_of(self, (selection){.id = look->id});
        line.end -= SPARK_COLUMNS + 1;
        draw_curve(&self->picture, (region){line.end + 1, line.row, SPARK_COLUMNS, 1}, &history,
                   colour_mix(ink, THEME_PANE, 0.4f));
        pen_write(&line, ink, "● ");
        pen_write(&line, look->rarity ? look_rarity_colours[look->rarity % LOOK_RARITIES] : THEME_TEXT, "%s",
                  look->name);
    }
    pen rest = pen_in(&self->picture, area, shown);
    if (shown < count) pen_write(&rest, THEME_FAINT, "  and %d more", count - shown);
}

void draw_population(session *self, region area) {
    int64_t first_tick = json_integer_value(json_array_get(json_object_get(self->census, "ticks"), 0));
    int rows = area.rows / 2;
    for (int hunters = 0; hunters < 2; hunters++) {
        colour ink = colour_mix(hunters ? THEME_BAD : THEME_ACCENT, THEME_PANE, 0.35f);
        curve history = curve_of(self, (selection){.hunters = hunters});
        pen line = pen_in(&self->picture, area, hunters * rows);
        pen_write_last(&line, THEME_TEXT, "%s", text_count((int64_t)history.values[history.count - 1]).text);
        pen_write(&line, THEME_TEXT, hunters ? "Hunters" : "Prey");
        if (history.count > 1 && !hunters)
            pen_write(&line, THEME_FAINT, ", last %s", text_ticks((int64_t)self->sea->tick - first_tick).text);
        if (rows > 1)
            draw_curve(&self->picture, (region){area.left, line.row + 1, area.columns, rows - 1}, &history, ink);
    }
}
