// Numbers as people type them.
#pragma once

#include "common/failure.h"

// All of the text must be one finite decimal number: no spaces, grouping, hexadecimal, "inf" or "nan".
bool number_parse(const char *text, double *number);

typedef enum {
    NUMBER_PLAIN,
    NUMBER_PERCENT,  // "50%" or "50 %", read as 50
    NUMBER_MULTIPLE, // "2x", "2 ×" or "x2", read as 2
} number_unit;

// These also take spaces around the number, and a typographic minus. They refuse "1,000" and "1,5", which mean
// different things in different countries. A refusal quotes the text, and reads well after "NAME: ".

// With `unit` NULL, only a plain number will do.
bool number_read(const char *text, double *number, number_unit *unit, failure *why);
// "2", "2x" and "200%" are all 2.
bool number_read_ratio(const char *text, double *ratio, failure *why);
// Refuses a fraction, and "1.000" too.
bool number_read_whole(const char *text, double *number, failure *why);
