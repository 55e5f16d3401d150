#include "client/terminal/watch/controls.h"

#include "client/terminal/text/fields.h"
#include "client/terminal/watch/following.h"
#include "client/terminal/watch/panes/panes.h"
#include "client/terminal/watch/panes/theme.h"
#include "client/terminal/watch/replays.h"
#include "client/terminal/watch/screen/display.h"
#include "client/terminal/watch/sightseeing.h"
#include "client/terminal/watch/typed_commands.h"
#include "common/memory.h"

#include <inttypes.h>
#include <string.h>

#define ZOOM_STEP 1.4142135f
#define WHEEL_STEP 1.189207f
enum { PAN_PIXELS = 12, SHEET_RENEWAL_MS = 5000 };

const key_help watch_keys[] = {
    {"arrows, h j k l", "pan; with Shift, move the cursor a cell"},
    {"+ - 0", "zoom in, zoom out, show the whole sea"},
    {"mouse", "drag pans, the wheel zooms, left points, right feeds"},
    {"f p e", "at the cursor: feed, release a predator, fire an event"},
    {"Tab", "follow the animal at the cursor"},
    {"Enter", "describe its species"},
    {"v c w", "visit the next shoal, chase or place"},
    {"s g n m", "panes: species, population graphs, news, map"},
    {"t d o", "the tree of species, their diets, the lineages over time"},
    {"r", "replay the best clips of the last day"},
    {"Space", "pause or resume"},
    {":", "any shoal command; X and Y default to the cursor"},
    {":watch X Y", "go to a place"},
    {":watch SPECIES", "follow a species"},
    {"? q", "these keys; quit"},
    {0},
};

// Those that are asked for again while they are open.
static const struct {
    int32_t key;
    const char *command;
} live_sheets[] = {{'t', "tree"}, {'d', "foodweb"}, {'o', "lineages"}};

// NULL for any other key.
static const char *live_sheet_of(int32_t key) {
    for (size_t i = 0; i < COUNT_OF(live_sheets); i++)
        if (live_sheets[i].key == key) return live_sheets[i].command;
    return NULL;
}

static void show_keys(session *self) {
    buffer text = {0};
    for (const key_help *row = watch_keys; row->keys; row++)
        buffer_printf(&text, "\033[1m%-17s\033[0m%s\n", row->keys, row->meaning);
    sheet_show(&self->page, "Keys", (const char *)text.bytes);
    buffer_free(&text);
}

static bool is_showing(const session *self, const char *title) {
    return self->page.open && strcmp(self->page.title, title) == 0;
}

void controls_keep_fresh(session *self) {
    uint64_t now = uv_now(&self->net.loop);
    const char *shown = NULL;
    for (size_t i = 0; i < COUNT_OF(live_sheets); i++)
        if (is_showing(self, live_sheets[i].command)) shown = live_sheets[i].command;
    bool waits = shown && !self->page.job && stream_client_is_live(self->stream);
    if (waits && now < self->sheet_due_ms) return;
    if (waits) typed_command_run(self, shown);
    self->sheet_due_ms = now + SHEET_RENEWAL_MS;
}

static void describe_species(session *self, uint8_t slot) {
    char line[32];
    snprintf(line, sizeof line, "show %" PRIu32, self->sea->species[slot].id);
    typed_command_run(self, line);
}

static void pick_animal(session *self, bool to_follow) {
    const scene_animal *animal = session_animal_at_cursor(self);
    if (to_follow && session_is_following(self)) {
        following_stop(self);
    } else if (!animal) {
        session_notify(self, THEME_FAINT, "There is no animal at the cursor: zoom in, and point at one.");
    } else if (to_follow) {
        following_start_animal(self, animal);
    } else {
        describe_species(self, animal->slot);
    }
}

static void toggle_pane(session *self, pane_id id) {
    self->panes_chosen = true;
    self->pane_open[id] = !self->pane_open[id];
    panes_arrange(self);
}

static void move_view(session *self, int32_t key) {
    static const struct {
        int32_t pans[2], nudges[2];
        vec2 direction;
    } ways[] = {
        {{PRESS_LEFT, 'h'}, {PRESS_SHIFT_LEFT, 'H'}, {-1, 0}},
        {{PRESS_RIGHT, 'l'}, {PRESS_SHIFT_RIGHT, 'L'}, {1, 0}},
        {{PRESS_UP, 'k'}, {PRESS_SHIFT_UP, 'K'}, {0, -1}},
        {{PRESS_DOWN, 'j'}, {PRESS_SHIFT_DOWN, 'J'}, {0, 1}},
    };
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        vec2 way = ways[i].direction;
        if (key == ways[i].pans[0] || key == ways[i].pans[1])
            camera_nudge(&self->viewpoint, vec2_scale(way, PAN_PIXELS), 0);
        else if (key == ways[i].nudges[0] || key == ways[i].nudges[1])
            camera_nudge(&self->viewpoint, (vec2){way.x * CANVAS_ACROSS, way.y * CANVAS_DOWN}, 0.42f);
        else
            continue;
        following_stop(self);
    }
}

static void zoom(session *self, float factor, vec2 fixed_point) {
    self->zoom_chosen = true;
    camera_zoom(&self->viewpoint, factor, fixed_point);
}

static void press_key(session *self, int32_t key) {
    switch (key) {
    case '+':
    case '=': zoom(self, ZOOM_STEP, self->viewpoint.cursor); break;
    case '-':
    case '_': zoom(self, 1 / ZOOM_STEP, self->viewpoint.cursor); break;
    case '0': camera_zoom(&self->viewpoint, 1e-6f, self->viewpoint.cursor); break;
    case 'f': typed_command_run(self, "feed"); break;
    case 'p': typed_command_run(self, "predator"); break;
    case 'e': prompt_open(&self->line, "event "); break;
    case ':': prompt_open(&self->line, ""); break;
    case ' ': typed_command_run(self, field_is_set(self->clock, "paused") ? "resume" : "pause"); break;
    case PRESS_TAB:
    case PRESS_ENTER: pick_animal(self, key == PRESS_TAB); break;
    case PRESS_ESCAPE: following_stop(self); break;
    case 'v':
    case 'c':
    case 'w':
        if (key == 'w' ? sightseeing_next_place(self) : sightseeing_next_sight(self, key == 'c'))
            self->awaits_first_place = false;
        else
            session_notify(self, THEME_FAINT, "There is none just now.");
        break;
    case 's': toggle_pane(self, PANE_SPECIES); break;
    case 'g': toggle_pane(self, PANE_POPULATION); break;
    case 'n': toggle_pane(self, PANE_NEWS); break;
    case 'm': toggle_pane(self, PANE_MAP); break;
    case 't':
    case 'd':
    case 'o': typed_command_run(self, live_sheet_of(key)); break;
    case 'r': replays_start(self, 0); break;
    case '?': show_keys(self); break;
    case 'q': self->quitting = true; break;
    case CONTROL('l'):
        display_refit(&self->picture);
        panes_arrange(self);
        break;
    default: move_view(self, key);
    }
}

static void click_pane(session *self, press input) {
    region map = self->places.panes[PANE_MAP], list = self->places.panes[PANE_SPECIES];
    if (map.rows > 1 && region_holds(map, input.column, input.row)) {
        following_stop(self);
        vec2 point = {self->viewpoint.world.x * ((float)(input.column - map.left) + 0.5f) / (float)map.columns,
                      self->viewpoint.world.y * ((float)(input.row - map.top) - 0.5f) / (float)(map.rows - 1)};
        sightseeing_look_at(self, point);
    }
    uint8_t slots[LOOK_SLOTS];
    int place = input.row - list.top - 1;
    if (region_holds(list, input.column, input.row) && place >= 0 && place < list.rows - 3 &&
        place < species_by_population(self->sea, slots))
        describe_species(self, slots[place]);
}

static void use_mouse(session *self, press input) {
    region sea = self->places.sea;
    vec2 point = camera_to_world(&self->viewpoint, canvas_middle_of(input.column - sea.left, input.row - sea.top));
    if (input.key == PRESS_DRAG && self->drag_start.key) {
        camera_drag(&self->viewpoint, (vec2){(float)(input.column - self->drag_start.column) * CANVAS_ACROSS,
                                             (float)(input.row - self->drag_start.row) * CANVAS_DOWN});
        self->drag_start = input;
    } else if (input.key == PRESS_RELEASE) {
        self->drag_start.key = PRESS_NONE;
    } else if (!region_holds(sea, input.column, input.row)) {
        if (input.key == PRESS_BUTTON) click_pane(self, input);
    } else if (input.key == PRESS_WHEEL_UP || input.key == PRESS_WHEEL_DOWN) {
        zoom(self, input.key == PRESS_WHEEL_UP ? WHEEL_STEP : 1 / WHEEL_STEP, point);
    } else if (input.key != PRESS_DRAG) {
        following_stop(self);
        self->viewpoint.cursor = point;
        camera_settle(&self->viewpoint);
        if (input.key == PRESS_BUTTON) self->drag_start = input;
        if (input.key == PRESS_OTHER_BUTTON) typed_command_run(self, "feed");
    }
}

// True if the sheet has used the key. Any other closes it, and then does its usual job.
static bool press_on_sheet(session *self, int32_t key) {
    if (sheet_scroll(&self->page, key) || key == PRESS_RELEASE || key == PRESS_DRAG || key == PRESS_UNKNOWN)
        return true;
    bool only_closes = key == PRESS_ESCAPE || key == PRESS_ENTER || key == PRESS_BUTTON || key == 'q' ||
                       (live_sheet_of(key) && is_showing(self, live_sheet_of(key))) ||
                       (key == '?' && is_showing(self, "Keys"));
    sheet_close(&self->page);
    return only_closes;
}

// Nothing that is done in the past may reach the present.
static void press_in_past(session *self, int32_t key) {
    if (key == 'r' || key == PRESS_RIGHT)
        clip_player_skip(&self->clips);
    else if (key < PRESS_UNKNOWN)
        replays_stop(self);
    self->quitting |= key == 'q';
    self->sea = NULL;
}

void controls_press(session *self, press input) {
    if (self->shows_past) {
        press_in_past(self, input.key);
    } else if (self->line.open) {
        if (input.key < PRESS_UNKNOWN && prompt_press(&self->line, input.key)) typed_command_run(self, self->line.line);
    } else if (self->page.open && press_on_sheet(self, input.key)) {
        return;
    } else if (input.key < PRESS_BUTTON) {
        self->notice_until_ms = 0;
        press_key(self, input.key);
    } else if (self->sea) {
        use_mouse(self, input);
    }
}
