// Reading a typed phrase from left to right. Whatever takes something from a phrase moves `*at` past it and past the
// space after it, and leaves `*at` alone if it fails.
#pragma once

#include <stdbool.h>

// The text, tidied and in lower case. The caller frees it.
char *phrase_of(const char *text) __attribute__((returns_nonnull));

// Takes the first of some words or marks, such as "to|until|-". A word is taken only whole.
bool phrase_take(const char **at, const char *alternatives);
// Takes a whole run of digits, if it has from `fewest` to `most` of them.
bool phrase_take_digits(const char **at, int fewest, int most, int *number);
// Moves to `end` and past any space there. Returns true.
bool phrase_advance(const char **at, const char *end);
