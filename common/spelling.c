#include "common/spelling.h"

#include <ctype.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

enum { LONGEST = 64, SHORTEST_PREFIX = 3, SHORTEST_MISSPELT_WORD = 5 };

// How unlike the typed name a candidate is. A whole word of it ranks between one slip and two.
enum { COST_OF_EDIT = 4, COST_OF_WORD = 5, COST_OF_PREFIX = 7, COST_OF_MISSPELT_WORD = 9 };

static const char separators[] = " -_./";

static size_t least(size_t a, size_t b) { return a < b ? a : b; }

static int plain_letter(char letter) { return letter == ' ' || letter == '_' ? '-' : tolower((unsigned char)letter); }

static int same_letter(char a, char b) { return plain_letter(a) == plain_letter(b); }

// Edits are insertions, deletions, substitutions and swaps of two neighbours.
static size_t edit_distance(const char *a, size_t rows, const char *b, size_t columns) {
    if (rows > LONGEST || columns > LONGEST) return SIZE_MAX;
    uint8_t cost[LONGEST + 1][LONGEST + 1] = {{0}};
    for (size_t i = 0; i <= rows; i++) cost[i][0] = (uint8_t)i;
    for (size_t j = 0; j <= columns; j++) cost[0][j] = (uint8_t)j;
    for (size_t i = 1; i <= rows; i++) {
        for (size_t j = 1; j <= columns; j++) {
            size_t best = least(cost[i - 1][j], cost[i][j - 1]) + 1;
            best = least(best, cost[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) && same_letter(a[i - 2], b[j - 1]))
                best = least(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = (uint8_t)best;
        }
    }
    return cost[rows][columns];
}

// The cost of taking `part` for one word of `whole`, or for the start of one.
static size_t cost_as_word(const char *part, const char *whole) {
    size_t length = strlen(part), cost = SIZE_MAX;
    for (const char *word = whole; *word && length >= SHORTEST_PREFIX; word += strspn(word, separators)) {
        size_t word_length = strcspn(word, separators), edits = edit_distance(part, length, word, word_length);
        if (edits == 0) cost = COST_OF_WORD;
        if (strncasecmp(part, word, length) == 0) cost = least(cost, COST_OF_PREFIX);
        if (edits == 1 && length >= SHORTEST_MISSPELT_WORD) cost = least(cost, COST_OF_MISSPELT_WORD);
        word += word_length;
    }
    return cost;
}

spelling spelling_of(const char *typed) { return (spelling){.typed = typed, .distance = SIZE_MAX, .cost = SIZE_MAX}; }

void spelling_consider(spelling *self, const char *candidate) {
    size_t length = strlen(self->typed);
    if (length > LONGEST) return;
    size_t distance = edit_distance(self->typed, length, candidate, strlen(candidate));
    size_t cost = distance <= length / 3 + 1 ? COST_OF_EDIT * distance : SIZE_MAX;
    cost = least(cost, cost_as_word(self->typed, candidate));
    if (cost_as_word(candidate, self->typed) == COST_OF_WORD) cost = least(cost, COST_OF_MISSPELT_WORD);
    if (cost >= self->cost) return;
    self->cost = cost;
    self->distance = distance;
    self->nearest = candidate;
}

const char *spelling_hint(spelling *self) {
    if (!self->nearest) return "";
    snprintf(self->hint, sizeof self->hint, " (did you mean '%s'?)", self->nearest);
    return self->hint;
}
