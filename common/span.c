#include "common/span.h"

#include "common/memory.h"
#include "common/number.h"
#include "common/phrase.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_MONTHS = 12 * 10000 };

static const struct {
    const char *names;
    span length;
} units[] = {
    {"s|sec|secs|second|seconds", {1, 0}},
    {"m|mn|min|mins|minute|minutes", {SPAN_MINUTE, 0}},
    {"h|hr|hrs|hour|hours", {SPAN_HOUR, 0}},
    {"d|day|days", {SPAN_DAY, 0}},
    {"w|wk|wks|week|weeks", {SPAN_WEEK, 0}},
    {"fortnight|fortnights", {2 * SPAN_WEEK, 0}},
    {"mo|month|months", {0, 1}},
    {"y|yr|yrs|year|years", {0, 12}},
};

static bool take_count(const char **at, double *count) {
    static const char *const words[] = {"half an|half a", "an|a|one", "two",  "three", "four",   "five",  "six",
                                        "seven",          "eight",    "nine", "ten",   "eleven", "twelve"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        *count = i == 0 ? 0.5 : (double)i;
        if (phrase_take(at, words[i])) return true;
    }
    char digits[32];
    size_t length = strspn(*at, "0123456789.");
    snprintf(digits, sizeof digits, "%.*s", (int)length, *at);
    return length < sizeof digits && number_parse(digits, count) && phrase_advance(at, *at + length);
}

static bool take_part(const char **at, span *sum) {
    const char *next = *at;
    double count = 0;
    if (!take_count(&next, &count)) return false;
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        if (!phrase_take(&next, units[i].names)) continue;
        double months = sum->months + count * units[i].length.months;
        if (months != floor(months) || months > MOST_MONTHS) return false;
        *sum = (span){sum->seconds + count * units[i].length.seconds, (int)months};
        return phrase_advance(at, next);
    }
    return false;
}

// ISO 8601 writes P1DT2H30M, where an M before the T is months.
static bool take_iso(const char **at, span *sum) {
    char spelt[64] = "";
    const char *next = *at + 1;
    bool in_day = false;
    for (; isalnum((unsigned char)*next) && strlen(spelt) + 3 < sizeof spelt; next++) {
        in_day |= *next == 't';
        if (*next != 't') snprintf(spelt + strlen(spelt), 3, *next == 'm' && !in_day ? "%co" : "%c", *next);
    }
    const char *parts = spelt;
    while (take_part(&parts, sum)) continue;
    return parts > spelt && !*parts && phrase_advance(at, next);
}

bool span_take(const char **at, span *found) {
    *found = (span){0};
    if (**at == 'p') return take_iso(at, found);
    if (!take_part(at, found)) return false;
    for (;;) {
        const char *next = *at;
        phrase_take(&next, ",");
        phrase_take(&next, "and");
        if (!take_part(&next, found)) return true;
        *at = next;
    }
}

bool span_check_unambiguous(const char *text, failure *why) {
    text += strspn(text, " -");
    size_t digits = strspn(text, "0123456789. ");
    if (digits == 0 || text[digits] != 'M' || isalnum((unsigned char)text[digits + 1])) return true;
    return fail(why, FAILURE_BAD_REQUEST, "'%.60s' could be minutes or months; write the word", text);
}

bool span_read(const char *text, double *seconds, failure *why) {
    char *phrase = phrase_of(text);
    const char *at = phrase;
    span found;
    bool read = span_take(&at, &found) && !*at;
    free(phrase);
    *seconds = found.seconds;
    if (!read) return fail(why, FAILURE_BAD_REQUEST, "'%.60s' is not a length of time such as 45s, 90m or 2h", text);
    if (found.months) return fail(why, FAILURE_BAD_REQUEST, "'%.60s' has no fixed length; write days, as in 30d", text);
    return span_check_unambiguous(text, why);
}
