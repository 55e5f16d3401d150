// The `:` line: editing, history and completion.
#pragma once

#include "client/terminal/cli/completion.h"
#include "client/terminal/watch/screen/keys.h"
#include "client/terminal/watch/screen/screen.h"
#include "common/words.h"

enum { PROMPT_SIZE = WORDS_LINE_SIZE };

// A zeroed prompt is closed.
typedef struct {
    bool open;
    char line[PROMPT_SIZE];
    size_t caret; // in bytes

    json_t *history;         // oldest first
    size_t recalled;         // how far back the line is from, or 0
    char draft[PROMPT_SIZE]; // what was typed before going back

    const program_syntax *program;
    json_t *catalog; // the server's, or NULL; borrowed
    json_t *offers;  // for the last word
    size_t chosen;   // counts from 1 once Tab has taken an offer
    size_t word_start;
} prompt;

void prompt_open(prompt *self, const char *start);
void prompt_free(prompt *self);
// True when Enter has closed it on a line that should be run.
bool prompt_press(prompt *self, int32_t key);
// The offers go on the area's first row, and the line on its second.
void prompt_draw(const prompt *self, screen *on, region area);
