// Square pixels, two across and four down in each cell. A cell can show only two colours, so there are two ways to
// draw: paint, which block characters approximate, and dots, which braille shows exactly in one colour on top.
#pragma once

#include "client/terminal/watch/screen/screen.h"

enum { CANVAS_ACROSS = 2, CANVAS_DOWN = 4, CANVAS_CELL_PIXELS = CANVAS_ACROSS * CANVAS_DOWN, CANVAS_VITAL_RANK = 100 };

typedef struct {
    colour paint[CANVAS_CELL_PIXELS]; // row by row, like the bits below
    uint8_t solid;                    // pixels that show a thing, for terminals whose colours cannot
    uint8_t dots;
    uint8_t rank; // of the dot that gave the ink
    colour ink;
    int32_t character; // stands in place of the dots, or 0
} canvas_cell;

typedef struct {
    int columns, rows;
    int width, height; // in pixels
    canvas_cell *cells;
} canvas;

static inline vec2 canvas_middle_of(int column, int row) {
    return (vec2){((float)column + 0.5f) * CANVAS_ACROSS, ((float)row + 0.5f) * CANVAS_DOWN};
}

// Also clears it.
void canvas_resize(canvas *self, int columns, int rows);
void canvas_free(canvas *self);

// These ignore pixels off the canvas.
void canvas_wash(canvas *self, int column, int row, colour paint, float opacity); // a whole cell
// An opacity of a half or more hides the dot behind.
void canvas_paint(canvas *self, int x, int y, colour paint, float opacity);
// Of the dots in a cell, the highest rank gives the colour and hides the lower ranks. Ranks below CANVAS_VITAL_RANK
// also give way to the edge of something painted, which needs both of the cell's colours.
void canvas_dot(canvas *self, int x, int y, colour ink, uint8_t rank);
void canvas_character(canvas *self, int x, int y, int32_t character, colour ink, uint8_t rank);

// Whether that pixel's cell has a character of this rank or higher.
bool canvas_has_character(canvas *self, int x, int y, uint8_t rank);

void canvas_show(const canvas *self, screen *on, int left, int top);
