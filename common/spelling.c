#include "common/spelling.h"

#include <ctype.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST = 64 };

static size_t least(size_t a, size_t b) { return a < b ? a : b; }

static int same_letter(char a, char b) { return tolower((unsigned char)a) == tolower((unsigned char)b); }

// Edits are insertions, deletions, substitutions and swaps of two neighbours.
static size_t edit_distance(const char *a, const char *b) {
    size_t rows = strlen(a), columns = strlen(b);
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

spelling spelling_of(const char *typed) { return (spelling){.typed = typed, .distance = strlen(typed) / 3 + 2}; }

void spelling_consider(spelling *self, const char *candidate) {
    size_t distance = edit_distance(self->typed, candidate);
    if (distance >= self->distance) return;
    self->distance = distance;
    self->nearest = candidate;
}

const char *spelling_hint(spelling *self) {
    if (!self->nearest) return "";
    snprintf(self->hint, sizeof self->hint, " (did you mean '%s'?)", self->nearest);
    return self->hint;
}
