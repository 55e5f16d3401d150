// The header, the footer and the news.
#include "client/terminal/history/print.h"
#include "client/terminal/history/times.h"
#include "client/terminal/text/fields.h"
#include "client/terminal/text/text.h"
#include "client/terminal/watch/panes/panes.h"
#include "client/terminal/watch/panes/theme.h"
#include "client/terminal/watch/sea/places.h"
#include "client/terminal/watch/sea/sea.h"
#include "client/terminal/watch/sightseeing.h"
#include "common/memory.h"
#include "common/span.h"

#include <string.h>

enum { FRESH_NEWS_TICKS = 30 * 60 };

static void write_headline(pen *line, const news_item *item, uint64_t tick) {
    short_text age = text_ticks((int64_t)(tick - item->tick));
    pen_write_last(line, THEME_FAINT, " %.*s", (int)strcspn(age.text, " "), age.text);
    pen_repeat(line, item->ink, item->symbol, 1);
    pen_write(line, item->ink, " %s", item->subject);
}

static void write_news_item(pen *line, const news_item *item, uint64_t tick) {
    write_headline(line, item, tick);
    pen_write(line, THEME_FAINT, " %s", item->detail);
}

// A detail that would be cut short gets a row of its own, if one is left.
void draw_news(session *self, region area) {
    const news_item *item = self->news.items, *end = item + self->news.count;
    for (int row = 0; row < area.rows - 1 && item < end; row++, item++) {
        pen line = pen_in(&self->picture, area, row);
        write_headline(&line, item, self->sea->tick);
        if (line.column + 1 + text_width(item->detail) > line.end && row + 2 < area.rows) {
            line = pen_in(&self->picture, area, ++row);
            line.column++;
        }
        pen_write(&line, THEME_FAINT, " %s", item->detail);
    }
    pen first = pen_in(&self->picture, area, 0);
    if (self->news.count == 0) pen_write(&first, THEME_FAINT, "All is quiet.");
}

static void write_connection_state(const session *self, pen *line) {
    if (self->shows_past) {
        line->bold = true;
        pen_write_last(line, THEME_WARNING, "  << THE PAST ");
        return;
    }
    if (!stream_client_is_live(self->stream) || self->stalled) {
        pen_write_last(line, THEME_BAD, "  ○ %s ", self->stalled ? "no answer" : "reconnecting");
        return;
    }
    pen_write_last(line, THEME_FAINT, "%s ", field_text(self->welcome, "role"));
    pen_write_last(line, THEME_GOOD, "  ● ");
    line->bold = true;
    if (field_is_set(self->clock, "paused"))
        pen_write_last(line, THEME_WARNING, "  paused");
    else if (field_is_set(self->clock, "resting"))
        pen_write_last(line, THEME_WARNING, "  closed for the night");
    else if (self->clock && field_number(self->clock, "speed") != 1)
        pen_write_last(line, THEME_WARNING, "  speed %g", field_number(self->clock, "speed"));
    line->bold = false;
}

static void write_next_in_programme(const session *self, pen *line) {
    const json_t *next = json_array_get(json_object_get(self->welcome, "programme"), 0);
    const char *clock = strchr(field_text(next, "next"), 'T'),
               *event = field_text(json_object_get(next, "args"), "name");
    if (clock && !self->shows_past && field_number(next, "in_seconds") < SPAN_DAY)
        pen_write(line, THEME_FAINT, " · %s at %s", *event ? event : field_text(next, "name"), clock + 1);
}

void draw_header(session *self) {
    screen_fill(&self->picture, self->places.header, THEME_BAR);
    pen line = pen_in(&self->picture, self->places.header, 0);
    write_connection_state(self, &line);
    line.bold = true;
    const char *title = field_text(self->welcome, "title");
    pen_write(&line, THEME_ACCENT, " ><> %s", *title ? title : "Shoal");
    line.bold = false;
    const scene *sea = self->sea;
    if (!sea) return;

    uint8_t slots[LOOK_SLOTS];
    int64_t population = 0;
    for (int slot = 0; slot < LOOK_SLOTS; slot++) population += sea->populations[slot];
    pen_write(&line, THEME_BRIGHT, "   %s", text_count(population).text);
    pen_write(&line, THEME_FAINT, " animals · ");
    pen_write(&line, THEME_BRIGHT, "%d", species_by_population(sea, slots));
    pen_write(&line, THEME_FAINT, " species");
    for (size_t i = 0; i < sea->event_count; i++) pen_write(&line, THEME_WARNING, " · %s", sea->events[i].name);
    pen_write_last(&line, THEME_FAINT, "  %s %s", text_season(sea->time_of_year),
                   text_time_of_day(sea->time_of_day).text);
    write_next_in_programme(self, &line);
}

static void write_view(const session *self, pen *line) {
    rect view = camera_view(&self->viewpoint);
    const scene *sea = self->sea;
    int64_t pellets = 0;
    for (size_t i = 0; i < sea->food_count; i++) // a heap seen from afar has no id, and no count
        pellets += sea->food[i].kind == SCENE_PELLETS && sea->food[i].id && rect_holds(view, sea->food[i].position);

    pen_write_last(line, THEME_FAINT, " · %.0f, %.0f · zoom %.2g ", self->viewpoint.cursor.x, self->viewpoint.cursor.y,
                   CAMERA_SCALE_AT_ZOOM_1 / self->viewpoint.scale);
    if (pellets > 0)
        pen_write_last(line, THEME_WARNING, " · %s %s", text_count(pellets).text, pellets == 1 ? "pellet" : "pellets");
    pen_write_last(line, THEME_FAINT, "  %s in view", text_count(sea_count_within(sea, view)).text);
}

static void write_animal(const session *self, pen *line, const scene_animal *animal) {
    static const char *const moods[] = {"calm",      "feeding", "courting",    "afraid",
                                        "on patrol", "chasing", "in a frenzy", "resting"};
    const species_look *look = &self->sea->species[animal->slot];
    pen_write(line, sea_species_colour(look), "● ");
    pen_write(line, THEME_TEXT, "%s%s", animal == session_followed_animal(self) ? "Following " : "", look->name);
    if (animal->mood < COUNT_OF(moods)) pen_write(line, THEME_FAINT, ", %s", moods[animal->mood]);
}

static void write_sight(const session *self, pen *line, const scene_sight *sight) {
    const species_look *look = &self->sea->species[sight->slot];
    pen_write(line, sea_species_colour(look), "● ");
    pen_write(line, THEME_TEXT, "%s", look->name);
    pen_write(line, THEME_FAINT, ", a shoal of %s", text_count(sight->count).text);
    if (sight->kind == SCENE_SIGHT_ATTACK) pen_write(line, THEME_BAD, " under attack");
}

// In what room is left.
static void write_place(const session *self, pen *line) {
    rect view = camera_view(&self->viewpoint);
    const scene_land *land = &self->sea->land;
    const place_look *place = place_look_of(place_in_view(land, view));
    if (view.right - view.left < 0.8f * land->width) pen_write_last(line, place->ink, "  %s", place->name);
}

// The most pressing of: a lost server, an answer, fresh news that no pane shows, the shoal that the view keeps up with,
// and the animal at the cursor.
static void write_state(session *self, pen *line) {
    line->column++;
    line->end--;
    const scene_animal *animal = session_animal_at_cursor(self);
    bool has_news = self->sea && self->news.count > 0 && !self->places.panes[PANE_NEWS].rows &&
                    !session_is_following(self) && self->sea->tick < self->news.items[0].tick + FRESH_NEWS_TICKS;
    if (self->lost.message[0])
        pen_write(line, THEME_BAD, "%s", self->lost.message);
    else if (uv_now(&self->net.loop) < self->notice_until_ms)
        pen_write(line, self->notice_ink, "%s", self->notice);
    else if (has_news)
        write_news_item(line, &self->news.items[0], self->sea->tick);
    else if (session_is_following(self) && !session_followed_animal(self))
        pen_write(line, THEME_FAINT, session_shows_only_crowds(self) ? "Zoom in to follow one %s" : "Looking for %s",
                  self->follows.name);
    else if (sightseeing_sight(self))
        write_sight(self, line, sightseeing_sight(self));
    else if (animal)
        write_animal(self, line, animal);
    if (self->sea) write_place(self, line);
}

// As many as fit, the most needed first.
static void write_hints(pen *line) {
    static const char *const hints[][2] = {{"?", "help"},     {"q", "quit"},     {"f", "feed"},  {":", "command"},
                                           {"p", "predator"}, {"e", "event"},    {"t", "tree"},  {"+-", "zoom"},
                                           {"v", "shoal"},    {"w", "place"},    {"c", "chase"}, {"Tab", "follow"},
                                           {"d", "diets"},    {"o", "lineages"}, {"r", "replay"}};
    for (size_t i = 0; i < COUNT_OF(hints); i++) {
        if (line->column + (int)(strlen(hints[i][0]) + strlen(hints[i][1])) + 3 > line->end) return;
        pen_write(line, THEME_ACCENT, " %s", hints[i][0]);
        pen_write(line, THEME_FAINT, " %s ", hints[i][1]);
    }
}

static void write_clip(const clip_player *player, pen *title, pen *keys) {
    enum { BAR_WIDTH = 20 };
    const json_t *clip = json_array_get(player->clips, 0);
    size_t left = json_array_size(player->clips);
    buffer shows = {0};
    if (clip) clip_describe(clip, &shows);
    if (clip) pen_write_last(title, THEME_FAINT, " recorded %s ", times_minute(clip, "at", true).text);
    pen_write(title, THEME_WARNING, " Replay: %s", clip ? (const char *)shows.bytes : "loading");
    buffer_free(&shows);
    int played = (int)(BAR_WIDTH * clip_player_progress(player));
    keys->column++;
    pen_repeat(keys, THEME_WARNING, L'─', played);
    pen_repeat(keys, THEME_RULE, L'─', BAR_WIDTH - played);
    pen_write(keys, THEME_ACCENT, "  Esc");
    pen_write(keys, THEME_FAINT, " back to the present ");
    if (left < 2) return;
    pen_write(keys, THEME_ACCENT, " r");
    pen_write(keys, THEME_FAINT, " next of %zu more", left - 1);
}

void draw_footer(session *self) {
    region area = self->places.footer;
    screen_fill(&self->picture, area, THEME_BAR);
    if (self->line.open) {
        prompt_draw(&self->line, &self->picture, area);
        return;
    }
    pen state = pen_in(&self->picture, area, 0), keys = pen_in(&self->picture, area, 1);
    if (self->shows_past) {
        write_clip(&self->clips, &state, &keys);
        return;
    }
    write_state(self, &state);
    if (self->sea) write_view(self, &keys);
    write_hints(&keys);
}
