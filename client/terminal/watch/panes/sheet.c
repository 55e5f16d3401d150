#include "client/terminal/watch/panes/sheet.h"

#include "client/terminal/text/output.h"
#include "client/terminal/watch/panes/theme.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { BORDER = 2, LEAST_COLUMNS = 40, SIDEWAYS_STEP = 12 };

// Obeys one of the codes that text/output.c writes, and returns what follows. Any other escape is skipped.
static const char *obey_code(const char *code, pen *line, colour *ink, colour *paper) {
    char *end = NULL;
    if (code[1] != '[') return code + 1;
    if (strncmp(code + 2, "38;5;", 5) == 0) {
        *ink = output_palette_colour((int)strtol(code + 7, &end, 10));
    } else if (strncmp(code + 2, "48;5;", 5) == 0) {
        *paper = output_palette_colour((int)strtol(code + 7, &end, 10));
    } else {
        long attribute = strtol(code + 2, &end, 10);
        if (attribute == 0) *paper = THEME_PANE;
        line->bold = attribute == 1 || (line->bold && attribute != 0);
        *ink = attribute == 0 ? THEME_TEXT : attribute == 2 ? THEME_FAINT : *ink;
    }
    return end + (*end == 'm');
}

// Returns the next line. Only single characters come with a background.
static const char *write_line(pen *line, const char *text) {
    colour ink = THEME_TEXT, paper = THEME_PANE;
    while (*text && *text != '\n') {
        int length = (int)strcspn(text, "\033\n");
        if (paper != THEME_PANE)
            screen_fill(line->on, (region){line->column, line->row, line->column < line->end, 1}, paper);
        pen_write(line, ink, "%.*s", length, text);
        text += length;
        if (*text == '\033') text = obey_code(text, line, &ink, &paper);
    }
    return text + (*text == '\n');
}

// The text is measured by writing it nowhere.
static void take_text(void *context, buffer text) {
    sheet *self = context;
    buffer_free(&self->text);
    self->text = text;
    self->job = NULL;
    self->size = (region){0};
    screen nowhere = {.unicode = true};
    for (const char *rest = (const char *)text.bytes; *rest; self->size.rows++) {
        pen ruler = {.on = &nowhere, .end = INT_MAX};
        rest = write_line(&ruler, rest);
        self->size.columns = max_i(self->size.columns, ruler.column);
    }
}

void sheet_close(sheet *self) {
    if (self->job) child_abandon(self->job);
    buffer_free(&self->text);
    *self = (sheet){0};
}

void sheet_show(sheet *self, const char *title, const char *text) {
    sheet_close(self);
    self->open = true;
    snprintf(self->title, sizeof self->title, "%s", title);
    buffer copy = {0};
    buffer_printf(&copy, "%s", text);
    take_text(self, copy);
}

void sheet_run(sheet *self, uv_loop_t *loop, const invocation *parent, const char *title, char *const *words,
               int columns) {
    if (!self->open || self->job || strcmp(self->title, title) != 0) sheet_show(self, title, "Asking…\n");
    self->job = child_start(loop, parent, words, columns - 2 * BORDER, take_text, self);
}

bool sheet_scroll(sheet *self, int32_t key) {
    switch (key) {
    case PRESS_UP:
    case 'k': self->first_line--; break;
    case PRESS_DOWN:
    case 'j': self->first_line++; break;
    case PRESS_LEFT:
    case 'h': self->first_column -= SIDEWAYS_STEP; break;
    case PRESS_RIGHT:
    case 'l': self->first_column += SIDEWAYS_STEP; break;
    case PRESS_WHEEL_UP: self->first_line -= 3; break;
    case PRESS_WHEEL_DOWN: self->first_line += 3; break;
    case PRESS_PAGE_UP: self->first_line -= self->page_lines; break;
    case PRESS_PAGE_DOWN:
    case ' ': self->first_line += self->page_lines; break;
    case PRESS_HOME: self->first_line = 0; break;
    case PRESS_END: self->first_line = self->size.rows; break;
    default: return false;
    }
    return true;
}

static void draw_edge(screen *on, region box, int row, const wchar_t *corners, const char *label, colour ink) {
    pen line = pen_in(on, box, row);
    screen_put(on, --line.end, line.row, corners[1], THEME_RULE);
    pen_repeat(&line, THEME_RULE, corners[0], 1);
    pen_repeat(&line, THEME_RULE, L'─', 1);
    pen_write(&line, ink, " %s ", label);
    pen_repeat(&line, THEME_RULE, L'─', box.columns);
}

int sheet_columns(const sheet *self) { return max_i(self->size.columns, LEAST_COLUMNS) + 2 * BORDER; }

void sheet_draw(sheet *self, screen *on, region area) {
    region box = {.columns = min_i(sheet_columns(self), area.columns), .rows = min_i(self->size.rows + 2, area.rows)};
    box.left = area.left + (area.columns - box.columns) / 2;
    box.top = area.top + (area.rows - box.rows) / 2;
    region inside = {box.left + BORDER, box.top + 1, box.columns - 2 * BORDER, box.rows - 2};
    self->page_lines = max_i(inside.rows, 1);
    self->first_line = max_i(min_i(self->first_line, self->size.rows - self->page_lines), 0);
    self->first_column = max_i(min_i(self->first_column, self->size.columns - inside.columns), 0);

    screen_fill(on, box, THEME_PANE);
    const char *text = (const char *)self->text.bytes;
    for (int skipped = 0; skipped < self->first_line; skipped++) text = strchr(text, '\n') + 1;
    for (int row = 0; row < inside.rows; row++) {
        pen line = pen_in(on, inside, row);
        line.column -= self->first_column; // only a sheet as wide as the screen moves sideways, so this runs off it
        text = write_line(&line, text);
        screen_put(on, box.left, line.row, L'│', THEME_RULE);
        screen_put(on, box.left + 1, line.row, ' ', THEME_RULE);
        screen_put(on, box.left + box.columns - 1, line.row, L'│', THEME_RULE);
    }
    char footer[96] = "Esc closes";
    if (self->size.rows > inside.rows)
        snprintf(footer, sizeof footer, "↑↓ %d-%d of %d · Esc closes", self->first_line + 1,
                 self->first_line + inside.rows, self->size.rows);
    draw_edge(on, box, 0, L"╭╮", self->title, THEME_ACCENT);
    draw_edge(on, box, box.rows - 1, L"╰╯", footer, THEME_FAINT);
}
