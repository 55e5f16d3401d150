// Finds the name that a misspelt one was meant to be: one a few edits away, or one that holds it as a word.
#pragma once

#include <stddef.h>

typedef struct {
    const char *typed;
    const char *nearest; // NULL until a candidate is close enough to be worth suggesting
    size_t distance;     // in edits, from `typed` to `nearest`
    size_t cost;         // by which candidates are ranked
    char hint[128];
} spelling;

spelling spelling_of(const char *typed);
// The candidate must outlive `self`.
void spelling_consider(spelling *self, const char *candidate);
// " (did you mean 'NAME'?)" or "", to follow the misspelt name in a message.
const char *spelling_hint(spelling *self);
