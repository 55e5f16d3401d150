// Words as a shell would find them in a line, with quotes and backslashes but no expansion.
#pragma once

#include "common/buffer.h"

#include <stdbool.h>

enum { WORDS_LINE_SIZE = 512, WORDS_MOST = 32 };

typedef struct {
    char *words[WORDS_MOST]; // ends with NULL
    size_t count;
    size_t last_start; // where in the line the last word starts
    bool ends_in_word; // else in a space
    char text[WORDS_LINE_SIZE];
} word_list;

// The line is shorter than WORDS_LINE_SIZE. False for an unclosed quote, or too many words.
bool words_split(const char *line, word_list *found);
// Adds a word to a line, in quotes if it needs them.
void words_append(buffer *line, const char *word);
