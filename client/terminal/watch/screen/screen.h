// A picture of the terminal in memory, drawn afresh for every frame.
#pragma once

#include "client/terminal/watch/screen/colour.h"

#include <stddef.h>

typedef enum { COLOURS_NONE, COLOURS_8, COLOURS_256, COLOURS_TRUE } colour_depth;

typedef struct {
    int32_t character; // 0 for the right half of a wide one
    int32_t accent;    // a combining mark, or 0
    colour ink, paper;
    uint32_t bold;
} cell;

typedef struct {
    int left, top, columns, rows;
} region;

typedef struct {
    int columns, rows;
    cell *cells;
    bool unicode; // else only ASCII reaches the terminal
    colour_depth depth;
} screen;

static inline bool region_holds(region area, int column, int row) {
    return column >= area.left && column < area.left + area.columns && row >= area.top && row < area.top + area.rows;
}

void screen_resize(screen *self, int columns, int rows);
void screen_free(screen *self);

// NULL off the screen.
cell *screen_at(const screen *self, int column, int row);
void screen_fill(screen *self, region area, colour paper);
// Keeps the paper. Without Unicode, a character is replaced by the nearest in ASCII.
void screen_put(screen *self, int column, int row, int32_t character, colour ink);

// Writes along a row, and cuts with an ellipsis what would reach the column `end`.
typedef struct {
    screen *on;
    int column, row, end;
    bool bold;
} pen;

// At the start of the area's row. Below the area, it has no room and writes nothing.
pen pen_in(screen *on, region area, int row);
void pen_write(pen *self, colour ink, const char *format, ...) __attribute__((format(printf, 3, 4)));
// Writes against the end, and moves the end to before it. Writes nothing, and returns false, if it does not all fit.
bool pen_write_last(pen *self, colour ink, const char *format, ...) __attribute__((format(printf, 3, 4)));
void pen_repeat(pen *self, colour ink, int32_t character, int count);
