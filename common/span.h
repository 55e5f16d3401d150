// Lengths of time as people write them: 90m, 1h30m, "1h 30m", "2 hours", "an hour and 10 minutes", PT90M.
#pragma once

#include "common/failure.h"

enum { SPAN_MINUTE = 60, SPAN_HOUR = 60 * SPAN_MINUTE, SPAN_DAY = 24 * SPAN_HOUR, SPAN_WEEK = 7 * SPAN_DAY };

// Months have no one length, so they are kept apart. A year is twelve.
typedef struct {
    double seconds;
    int months;
} span;

// Takes one from a phrase.
bool span_take(const char **at, span *found);

// Refuses a bare number, months and years. A refusal quotes the text, and reads well after "NAME: ".
bool span_read(const char *text, double *seconds, failure *why);
// False for "3M", which is months to some and minutes to others. A phrase has lost its capitals, so ask this first.
bool span_check_unambiguous(const char *text, failure *why);
