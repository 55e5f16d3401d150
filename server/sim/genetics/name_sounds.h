// Whether a word of lower-case ASCII letters is fit for a museum wall.
#pragma once

#include <stdbool.h>

bool name_letter_is_vowel(char letter);

// It has no run of vowels or consonants that an English speaker would trip on, and it does not stutter.
bool name_is_pronounceable(const char *word);

// Nothing in it is rude in English, French or Spanish. When in doubt the answer is no: another name is cheap.
bool name_is_polite(const char *word);
