// A page of text over the sea: the keys, or the output of a command such as `tree`.
#pragma once

#include "client/terminal/watch/panes/child.h"
#include "client/terminal/watch/screen/keys.h"
#include "client/terminal/watch/screen/screen.h"

// A zeroed sheet is closed.
typedef struct {
    bool open;
    char title[128];
    buffer text; // lines, with the colour codes of text/output.h
    region size; // of the text
    int first_line, first_column, page_lines;
    child *job; // the command that is running, or NULL
} sheet;

void sheet_show(sheet *self, const char *title, const char *text);
// `words` ends with NULL. Under the title that it already has, the sheet keeps its text and place until the answer.
void sheet_run(sheet *self, uv_loop_t *loop, const invocation *parent, const char *title, char *const *words,
               int columns);
// Stops its command, and frees its text.
void sheet_close(sheet *self);

// False for a key that does not scroll.
bool sheet_scroll(sheet *self, int32_t key);
// How wide it would like to be.
int sheet_columns(const sheet *self);
void sheet_draw(sheet *self, screen *on, region area);
