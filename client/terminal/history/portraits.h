// A species drawn from its genes, at first and as it has become.
#pragma once

#include <jansson.h>

// Draws some of a card's `looks` side by side, to one scale, with a blank line above and below.
void print_portraits(const json_t *card);
