#include "client/terminal/watch/screen/screen.h"

#include "client/terminal/text/text.h"
#include "common/memory.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <utf8proc.h>
#include <wchar.h>

enum { LONGEST_TEXT = 1024 };

void screen_resize(screen *self, int columns, int rows) {
    free(self->cells);
    self->columns = max_i(columns, 1);
    self->rows = max_i(rows, 1);
    self->cells = memory_zeroed((size_t)self->columns * (size_t)self->rows, sizeof *self->cells);
}

void screen_free(screen *self) {
    free(self->cells);
    self->cells = NULL;
}

cell *screen_at(const screen *self, int column, int row) {
    bool inside = region_holds((region){0, 0, self->columns, self->rows}, column, row);
    return inside ? &self->cells[row * self->columns + column] : NULL;
}

// Half a wide character cannot be shown, so overwriting either half blanks the other.
static cell *claim(screen *self, int column, int row) {
    cell *target = screen_at(self, column, row), *next = screen_at(self, column + 1, row);
    if (!target) return NULL;
    if (column > 0 && target->character == 0) target[-1].character = ' ';
    if (next && next->character == 0) next->character = ' ';
    *target = (cell){.character = ' ', .paper = target->paper};
    return target;
}

void screen_fill(screen *self, region area, colour paper) {
    for (int row = area.top; row < area.top + area.rows; row++) {
        for (int column = area.left; column < area.left + area.columns; column++) {
            cell *target = claim(self, column, row);
            if (target) target->paper = paper;
        }
    }
}

static int32_t nearest_ascii(int32_t character) {
    static const wchar_t symbols[] = L"─│╭╮╰╯├┤└┬●○·…×✦†→←↑↓▁▂▃▄▅▆▇█┃‹›≈";
    static const char stand_ins[] = "-|++++++`+*o-~x*+><^v__.-=*###<>~";
    const wchar_t *found = wcschr(symbols, character);
    if (found) return stand_ins[found - symbols];
    int32_t parts[8]; // a letter, then its accents
    utf8proc_ssize_t count = utf8proc_decompose_char(character, parts, COUNT_OF(parts), UTF8PROC_DECOMPOSE, NULL);
    return count > 0 && count <= (int)COUNT_OF(parts) && parts[0] < 127 ? parts[0] : '?';
}

void screen_put(screen *self, int column, int row, int32_t character, colour ink) {
    cell *target = claim(self, column, row);
    if (!target) return;
    target->character = self->unicode || character < 127 ? character : nearest_ascii(character);
    target->ink = ink;
}

pen pen_in(screen *on, region area, int row) {
    bool inside = row >= 0 && row < area.rows;
    return (pen){on, area.left, area.top + row, min_i(area.left + (inside ? area.columns : 0), on->columns), false};
}

static void put_character(pen *self, int32_t character, colour ink) {
    int width = text_character_width(character);
    cell *previous = screen_at(self->on, self->column - 1, self->row);
    if (width == 0 && previous && self->on->unicode && utf8proc_category(character) == UTF8PROC_CATEGORY_MN &&
        character < 0xfe00) // a variation selector would change the width in some terminals only
        previous->accent = character;
    for (int i = 0; i < width; i++) {
        screen_put(self->on, self->column, self->row, i == 0 ? character : ' ', ink);
        cell *written = screen_at(self->on, self->column++, self->row);
        if (written) written->bold = self->bold;
        if (written && i > 0 && self->on->unicode) written->character = 0;
    }
}

static void put_text(pen *self, const char *text, colour ink) {
    bool fits = self->column + text_width(text) <= self->end;
    while (*text) {
        int32_t character = text_next(&text);
        if (!fits && self->column + text_character_width(character) >= self->end) {
            pen_repeat(self, ink, L'…', 1);
            self->column = max_i(self->column, self->end);
            return;
        }
        put_character(self, character, ink);
    }
}

void pen_write(pen *self, colour ink, const char *format, ...) {
    char text[LONGEST_TEXT];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    put_text(self, text, ink);
}

bool pen_write_last(pen *self, colour ink, const char *format, ...) {
    char text[LONGEST_TEXT];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    pen tail = *self;
    tail.column = self->end - text_width(text);
    if (tail.column < self->column) return false;
    self->end = tail.column;
    put_text(&tail, text, ink);
    return true;
}

void pen_repeat(pen *self, colour ink, int32_t character, int count) {
    for (; count > 0 && self->column < self->end; count--) put_character(self, character, ink);
}
