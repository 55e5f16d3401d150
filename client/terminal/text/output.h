// Standard output, with colour only on a terminal. Whatever is printed through here cannot steer the terminal.
#pragma once

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

// Attributes, or'ed with at most one STYLE_RGB.
typedef uint32_t style;
enum { STYLE_PLAIN = 0, STYLE_COLOURED = 1 << 24, STYLE_BOLD = 1 << 25, STYLE_DIM = 1 << 26 };
#define STYLE_RGB(rgb) ((style)(rgb) | STYLE_COLOURED)
#define STYLE_ACCENT STYLE_RGB(0x38b6d8)
#define STYLE_GOOD STYLE_RGB(0x4cb860)
#define STYLE_BAD STYLE_RGB(0xef5350)

// Line feeds in `format` end lines. Any that come from the arguments are replaced, like other control characters.
void output_print(style look, const char *format, ...) __attribute__((format(printf, 2, 3)));
// Both styles have a colour, and the text is not empty.
void output_print_over(style look, style ground, const char *text);
// Breaks lines between words and at line feeds, and ends with none. The cursor is at column `indent`, as is each new
// line.
void output_wrapped(style look, const char *text, int indent, int columns);
// "shoal: ..." and a line feed, on standard error.
void output_remark(const char *format, ...) __attribute__((format(printf, 1, 2)));
// One value and a line feed.
void output_json(const json_t *value);
// The same, on one line even on a terminal.
void output_json_line(const json_t *value);
// Returns whether the other end of standard output has gone, after waiting that long at most.
bool output_wait_for_reader_to_leave(int milliseconds);

bool output_has_colour(void);
// Whether the locale is UTF-8. Where it is not, draw with ASCII.
bool output_is_unicode(void);
// The terminal's width. Where output goes elsewhere it is 0, unless `shoal watch` has set the variable for its sheet.
#define OUTPUT_COLUMNS_VARIABLE "SHOAL_COLUMNS"
int output_columns(void);

// The nearest colour to 0xRRGGBB among xterm's 256.
int output_palette_index(uint32_t rgb);
// The reverse, for the indices that it gives.
uint32_t output_palette_colour(int index);
