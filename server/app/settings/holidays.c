#include "server/app/settings/holidays.h"

#include "common/calendar.h"
#include "common/phrase.h"

#include <ctype.h>
#include <stdlib.h>

#define RANGE_WORDS "-|to|until|till|through"

// "24-26 dec" and "dec 24-26" name their month once.
static bool take_run(const char **at, calendar_date *first, calendar_date *last) {
    const char *next = *at;
    int day = 0;
    if (!calendar_take_date_loosely(&next, first)) {
        if (!phrase_take_digits(&next, 1, 2, &day)) return false;
        phrase_take(&next, ".|st|nd|rd|th");
        if (!phrase_take(&next, RANGE_WORDS) || !calendar_take_date_loosely(&next, last)) return false;
        *first = *last;
        first->day = day;
        return day <= last->day && phrase_advance(at, next);
    }
    *last = *first;
    if (!phrase_take(&next, RANGE_WORDS) || calendar_take_date_loosely(&next, last)) return phrase_advance(at, next);
    *last = *first;
    if (!first->year && isdigit((unsigned char)**at)) return false; // in "01-jan-27", a spreadsheet means a year
    return phrase_take_digits(&next, 1, 2, &last->day) && last->day >= first->day && phrase_advance(at, next);
}

static int rank_in_year(int month, int day) { return 32 * month + day; }

static int rank(int year, int month, int day) { return 512 * year + rank_in_year(month, day); }

static bool run_includes(calendar_date first, calendar_date last, const struct tm *day) {
    int from = rank(first.year, first.month, first.day), to = rank(last.year, last.month, last.day);
    int asked = rank(first.year ? 1900 + day->tm_year : 0, day->tm_mon + 1, day->tm_mday);
    return from <= to ? asked >= from && asked <= to : asked >= from || asked <= to;
}

// `day` may be NULL.
static bool read_runs(const char *at, const struct tm *day, bool *includes, failure *why) {
    if (phrase_take(&at, "none") && !*at) return true;
    while (*at) {
        const char *start = at;
        calendar_date first, last;
        if (phrase_take(&at, ",|and|&")) continue;
        if (!take_run(&at, &first, &last))
            return fail(why, FAILURE_BAD_REQUEST,
                        "cannot read '%.40s'; write dates like '24-26 dec, 1 jan, 2027-03-26', and Easter by its date",
                        at);
        // The year after "30 dec - 2 jan 2028" is that of its end.
        bool crosses_year = rank_in_year(first.month, first.day) > rank_in_year(last.month, last.day);
        if (!first.year && last.year) first.year = last.year - crosses_year;
        if (first.year && !last.year) last.year = first.year + crosses_year;
        if (!calendar_check_date(first, start, why) || !calendar_check_date(last, start, why)) return false;
        if (first.year ? last.year < first.year + crosses_year : crosses_year && first.month == last.month)
            return fail(why, FAILURE_BAD_REQUEST, "'%.*s' ends before it starts", (int)(at - start), start);
        *includes |= day && run_includes(first, last, day);
    }
    return true;
}

static bool read_text(const char *text, const struct tm *day, bool *includes, failure *why) {
    char *phrase = phrase_of(text);
    bool read = read_runs(phrase, day, includes, why);
    free(phrase);
    return read;
}

bool holidays_check(const char *text, failure *why) { return read_text(text, NULL, &(bool){false}, why); }

bool holidays_include(const char *text, const struct tm *day) {
    bool includes = false;
    return read_text(text, day, &includes, NULL) && includes;
}
