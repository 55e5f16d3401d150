#include "client/terminal/watch/screen/canvas.h"

#include "common/memory.h"

#include <stdlib.h>
#include <string.h>

enum { BRAILLE = 0x2800, ALL_PIXELS = 0xff };

void canvas_resize(canvas *self, int columns, int rows) {
    size_t count = (size_t)max_i(columns * rows, 1);
    *self = (canvas){columns, rows, columns * CANVAS_ACROSS, rows * CANVAS_DOWN,
                     memory_resized(self->cells, count, sizeof *self->cells)};
    memset(self->cells, 0, count * sizeof *self->cells);
}

void canvas_free(canvas *self) {
    free(self->cells);
    *self = (canvas){0};
}

static canvas_cell *cell_of(canvas *self, int x, int y) {
    if (x < 0 || y < 0 || x >= self->width || y >= self->height) return NULL;
    return &self->cells[y / CANVAS_DOWN * self->columns + x / CANVAS_ACROSS];
}

static int pixel_of(int x, int y) { return y % CANVAS_DOWN * CANVAS_ACROSS + x % CANVAS_ACROSS; }

void canvas_wash(canvas *self, int column, int row, colour paint, float opacity) {
    canvas_cell *target = cell_of(self, column * CANVAS_ACROSS, row * CANVAS_DOWN);
    for (int i = 0; target && i < CANVAS_CELL_PIXELS; i++)
        target->paint[i] = colour_mix(target->paint[i], paint, opacity);
}

void canvas_paint(canvas *self, int x, int y, colour paint, float opacity) {
    canvas_cell *target = cell_of(self, x, y);
    if (!target) return;
    int pixel = pixel_of(x, y);
    target->paint[pixel] = colour_mix(target->paint[pixel], paint, opacity);
    if (opacity < 0.5f) return;
    target->solid |= 1 << pixel;
    target->dots = target->rank = 0;
    target->character = 0;
}

static canvas_cell *take_ink(canvas *self, int x, int y, colour ink, uint8_t rank) {
    canvas_cell *target = cell_of(self, x, y);
    if (!target || rank < target->rank) return NULL;
    if (rank > target->rank) target->dots = 0;
    target->character = 0;
    target->rank = rank;
    target->ink = ink;
    return target;
}

void canvas_dot(canvas *self, int x, int y, colour ink, uint8_t rank) {
    canvas_cell *target = take_ink(self, x, y, ink, rank);
    if (target) target->dots |= 1 << pixel_of(x, y);
}

void canvas_character(canvas *self, int x, int y, int32_t character, colour ink, uint8_t rank) {
    canvas_cell *target = take_ink(self, x, y, ink, rank);
    if (target) target->character = character;
}

bool canvas_has_character(canvas *self, int x, int y, uint8_t rank) {
    const canvas_cell *target = cell_of(self, x, y);
    return target && target->character && target->rank >= rank;
}

typedef struct {
    int count, channels[3];
} colour_sum;

static colour_sum sum_of(const canvas_cell *source, uint8_t pixels) {
    colour_sum sum = {0};
    for (int i = 0; i < CANVAS_CELL_PIXELS; i++) {
        if (!(pixels >> i & 1)) continue;
        sum.count++;
        for (int c = 0; c < 3; c++) sum.channels[c] += (int)(source->paint[i] >> 8 * c & 255);
    }
    return sum;
}

static colour mean_of(const canvas_cell *source, uint8_t pixels) {
    colour_sum sum = sum_of(source, pixels);
    int count = max_i(sum.count, 1);
    return (colour)(sum.channels[2] / count << 16 | sum.channels[1] / count << 8 | sum.channels[0] / count);
}

// How much of the cell's variance goes if these pixels get a colour of their own.
static int worth_of(const canvas_cell *source, uint8_t pixels, const colour_sum *whole) {
    colour_sum part = sum_of(source, pixels);
    int worth = 0;
    for (int c = 0; c < 3; c++) {
        int excess = part.channels[c] * whole->count - whole->channels[c] * part.count;
        worth += excess * excess;
    }
    return worth / max_i(whole->count * part.count * (whole->count - part.count), 1);
}

static cell fit_block(const canvas_cell *source) {
    // With ink and paper swapped, these give every quadrant and quarter block.
    static const struct {
        int32_t character;
        uint8_t pixels;
    } blocks[] = {{L'▄', 0xf0}, {L'▂', 0xc0}, {L'▆', 0xfc}, {L'▌', 0x55}, {L'▘', 0x05},
                  {L'▝', 0x0a}, {L'▖', 0x50}, {L'▗', 0xa0}, {L'▚', 0xa5}};
    enum { WORTH_NOTICING = 24 };
    if (memcmp(source->paint, source->paint + 1, sizeof source->paint - sizeof *source->paint) == 0)
        return (cell){.character = ' ', .paper = source->paint[0]};

    colour_sum whole = sum_of(source, ALL_PIXELS);
    int best = -1, best_worth = WORTH_NOTICING;
    for (int i = 0; i < (int)COUNT_OF(blocks); i++) {
        int worth = worth_of(source, blocks[i].pixels, &whole);
        if (worth > best_worth) best = i, best_worth = worth;
    }
    if (best < 0) return (cell){.character = ' ', .paper = mean_of(source, ALL_PIXELS)};
    return (cell){.character = blocks[best].character,
                  .ink = mean_of(source, blocks[best].pixels),
                  .paper = mean_of(source, (uint8_t)~blocks[best].pixels)};
}

static int32_t braille_of(uint8_t dots) {
    static const uint8_t bits[CANVAS_CELL_PIXELS] = {0x01, 0x08, 0x02, 0x10, 0x04, 0x20, 0x40, 0x80};
    int32_t character = BRAILLE;
    for (int i = 0; i < CANVAS_CELL_PIXELS; i++) character |= dots >> i & 1 ? bits[i] : 0;
    return character;
}

static int32_t ascii_of(uint8_t dots) {
    if (__builtin_popcount(dots) > 4) return '*';
    return !(dots & 0x0f) ? '.' : !(dots & 0xf0) ? '\'' : ':';
}

// The side of an edge that has more of the cell. A blend of the two would show as a smudge.
static colour backdrop_of(const canvas_cell *source) {
    return mean_of(source, __builtin_popcount(source->solid) > CANVAS_CELL_PIXELS / 2 ? source->solid
                                                                                      : (uint8_t)~source->solid);
}

static cell cell_for(const canvas_cell *source, const screen *on) {
    bool shows_paint = on->depth >= COLOURS_256, has_edge = source->solid && source->solid != ALL_PIXELS;
    cell shown = {.character = source->character, .ink = source->ink};
    if (!shown.character && source->dots)
        shown.character = on->unicode ? braille_of(source->dots) : ascii_of(source->dots);
    if (shows_paint && on->unicode && (!shown.character || (has_edge && source->rank < CANVAS_VITAL_RANK)))
        return fit_block(source);

    if (shows_paint) shown.paper = backdrop_of(source);
    if (shown.character) return shown;
    if (shows_paint || __builtin_popcount(source->solid) < 3) return (cell){.character = ' ', .paper = shown.paper};
    return (cell){.character = on->unicode ? L'░' : '#', .ink = mean_of(source, source->solid)};
}

void canvas_show(const canvas *self, screen *on, int left, int top) {
    for (int row = 0; row < self->rows; row++) {
        for (int column = 0; column < self->columns; column++) {
            cell *target = screen_at(on, left + column, top + row);
            if (target) *target = cell_for(&self->cells[row * self->columns + column], on);
        }
    }
}
