#include "client/terminal/watch/panes/panes.h"

#include "client/terminal/watch/panes/theme.h"
#include "client/terminal/watch/sea/sea.h"

enum { SIDE_COLUMNS = 36, ROOMY_COLUMNS = 120, LEAST_SEA_COLUMNS = 20 };

static const struct {
    const char *title;
    char key;
    int rows;       // with its title; the first pane that is open also gets what is left over
    int roomy_rows; // it opens by itself on a wide terminal with this many
    void (*draw)(session *self, region area);
} panes[PANE_COUNT] = {
    [PANE_SPECIES] = {"Species", 's', 8, 0, draw_species},
    [PANE_POPULATION] = {"Population", 'g', 8, 0, draw_population},
    [PANE_NEWS] = {"News", 'n', 9, 38, draw_news},
    [PANE_MAP] = {"Map", 'm', 10, 30, draw_map},
};

static void stack_panes(session *self) {
    layout *places = &self->places;
    int wanted = 0, top = places->side.top;
    for (int id = 0; id < PANE_COUNT; id++) wanted += self->pane_open[id] ? panes[id].rows : 0;
    int spare = places->side.rows - wanted;
    for (int id = 0; id < PANE_COUNT; id++) {
        if (!self->pane_open[id] || !places->side.columns) continue;
        int rows = spare < 0 ? panes[id].rows * places->side.rows / wanted : panes[id].rows;
        if (spare > 0 && top == places->side.top && id != PANE_MAP) rows += spare;
        places->panes[id] = (region){places->side.left + 1, top, places->side.columns - 2, rows};
        top += rows;
    }
}

void panes_arrange(session *self) {
    int columns = self->picture.columns, rows = self->picture.rows;
    bool any = false;
    for (int id = 0; id < PANE_COUNT; id++) {
        if (!self->panes_chosen) self->pane_open[id] = columns >= ROOMY_COLUMNS && rows >= panes[id].roomy_rows;
        any |= self->pane_open[id];
    }
    int side = any && !self->shows_past && columns >= SIDE_COLUMNS + LEAST_SEA_COLUMNS ? SIDE_COLUMNS : 0,
        middle = max_i(rows - 3, 1);
    self->places = (layout){
        .header = {0, 0, columns, 1},
        .sea = {0, 1, columns - side, middle},
        .side = {columns - side, 1, side, middle},
        .footer = {0, 1 + middle, columns, 2},
    };
    stack_panes(self);
    canvas_resize(&self->water, self->places.sea.columns, self->places.sea.rows);
    self->viewpoint.pixels = (vec2){(float)self->water.width, (float)self->water.height};
    camera_settle(&self->viewpoint);
}

static void draw_pane(session *self, pane_id id) {
    region area = self->places.panes[id];
    pen title = pen_in(&self->picture, area, 0);
    pen_write_last(&title, THEME_FAINT, " %c", panes[id].key);
    title.bold = true;
    pen_write(&title, THEME_ACCENT, "%s ", panes[id].title);
    title.bold = false;
    pen_repeat(&title, THEME_RULE, L'─', area.columns);
    area.top++;
    area.rows--;
    if (self->sea && area.rows > 0) panes[id].draw(self, area);
}

static void mark(session *self, int column, int row, int32_t character) {
    cell *under = screen_at(&self->picture, column, row);
    if (!under || !region_holds(self->places.sea, column, row)) return;
    screen_put(&self->picture, column, row, character, THEME_BRIGHT);
    under->bold = true;
}

// Brackets, so that what it points at stays in sight.
static void draw_cursor(session *self) {
    vec2 pixel = camera_to_pixel(&self->viewpoint, self->viewpoint.cursor);
    int column = self->places.sea.left + (int)pixel.x / CANVAS_ACROSS,
        row = self->places.sea.top + (int)pixel.y / CANVAS_DOWN;
    const scene_animal *followed = session_followed_animal(self);
    int reach = followed ? 2 + (int)(0.6f * (float)followed->length / self->viewpoint.scale / CANVAS_ACROSS) : 1;
    mark(self, column - reach, row, '[');
    mark(self, column + reach, row, ']');
}

void panes_draw(session *self) {
    screen *picture = &self->picture;
    screen_fill(picture, (region){0, 0, picture->columns, picture->rows}, THEME_PANE);
    if (self->sea) {
        sea_draw(
            &(painter){&self->water, &self->viewpoint, self->sea, self->ticks_ahead, picture->unicode, picture->depth});
        canvas_show(&self->water, picture, self->places.sea.left, self->places.sea.top);
        if (!self->shows_past) draw_cursor(self);
    }
    for (pane_id id = 0; id < PANE_COUNT; id++) draw_pane(self, id);
    draw_header(self);
    draw_footer(self);
    region room = self->places.sea;
    if (sheet_columns(&self->page) > room.columns) room.columns = picture->columns;
    if (self->page.open) sheet_draw(&self->page, picture, room);
}
