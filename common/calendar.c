#include "common/calendar.h"

#include "common/memory.h"
#include "common/phrase.h"
#include "common/span.h"

#include <string.h>
#include <time.h>

// The index of the name that the next word spells or begins, or -1. A full stop may end a short form.
static int take_name(const char **at, const char *const *names, int count, size_t shortest) {
    size_t length = strspn(*at, "abcdefghijklmnopqrstuvwxyz");
    for (int i = 0; i < count && length >= shortest; i++) {
        bool is_plural = length > 3 && (*at)[length - 1] == 's' && strncmp(*at, names[i], length - 1) == 0;
        if (!is_plural && strncmp(*at, names[i], length) != 0) continue;
        phrase_advance(at, *at + length + (length < strlen(names[i]) && (*at)[length] == '.'));
        return i;
    }
    return -1;
}

bool calendar_take_weekday(const char **at, int *day) {
    static const char *const names[] = {"sunday", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday"};
    *day = take_name(at, names, COUNT_OF(names), 2);
    return *day >= 0;
}

static bool take_run_of_days(const char **at, weekdays *days) {
    static const struct {
        const char *names;
        weekdays days;
    } sets[] = {{"daily|every day|everyday|all week|7 days a week", EVERY_DAY},
                {"weekdays|weekday", 0x3e},
                {"weekends|weekend", 0x41}};
    for (size_t i = 0; i < COUNT_OF(sets); i++) {
        if (!phrase_take(at, sets[i].names)) continue;
        *days |= sets[i].days;
        return true;
    }
    int first = 0, last = 0;
    const char *next = *at;
    phrase_take(&next, "every");
    if (!calendar_take_weekday(&next, &first)) return false;
    *at = next;
    if (phrase_take(&next, "-|to|through|thru|until|till") && calendar_take_weekday(&next, &last))
        *at = next;
    else
        last = first;
    for (int day = first; day != last; day = (day + 1) % 7) *days |= 1 << day;
    *days |= 1 << last;
    return true;
}

bool calendar_take_weekdays(const char **at, weekdays *days) {
    *days = 0;
    if (!take_run_of_days(at, days)) return false;
    for (;;) {
        const char *next = *at;
        bool joined = phrase_take(&next, ",");
        joined |= phrase_take(&next, "and|&|/|+");
        if (!joined || !take_run_of_days(&next, days)) return true;
        *at = next;
    }
}

// Takes a mark and the two digits after it.
static bool take_sixtieths(const char **at, const char *marks, int *count) {
    const char *next = *at;
    return phrase_take(&next, marks) && phrase_take_digits(&next, 2, 2, count) && phrase_advance(at, next);
}

bool calendar_take_time(const char **at, time_of_day *found) {
    *found = (time_of_day){.form = TIME_12_HOUR};
    if (phrase_take(at, "midnight|12 midnight")) return true;
    found->seconds = 12 * SPAN_HOUR;
    if (phrase_take(at, "noon|midday|12 noon|12noon")) return true;

    const char *next = *at;
    int hour = 0, minute = 0, second = 0;
    if (phrase_take_digits(&next, 4, 4, &hour)) {
        minute = hour % 100;
        hour /= 100;
        found->form = TIME_24_HOUR;
    } else if (!phrase_take_digits(&next, 1, 2, &hour)) {
        return false;
    } else if (take_sixtieths(&next, ":|.", &minute)) {
        take_sixtieths(&next, ":", &second);
        found->form = TIME_EITHER_HALF;
    } else {
        found->form = take_sixtieths(&next, "h", &minute) ? TIME_24_HOUR : TIME_BARE_HOUR;
    }
    if (phrase_take(&next, "h|hrs") || **at == '0' || hour > 12) found->form = TIME_24_HOUR;

    bool afternoon = phrase_take(&next, "pm|p.m.|p.m");
    if (afternoon || phrase_take(&next, "am|a.m.|a.m")) {
        if (hour > 12) return false;
        hour = hour % 12 + (afternoon ? 12 : 0);
        found->form = TIME_12_HOUR;
    }
    found->seconds = hour * SPAN_HOUR + minute * SPAN_MINUTE + second;
    return minute < 60 && second < 60 && found->seconds <= SPAN_DAY && phrase_advance(at, next);
}

static bool take_month(const char **at, int *month) {
    static const char *const names[] = {"january", "february", "march",     "april",   "may",      "june",
                                        "july",    "august",   "september", "october", "november", "december"};
    *month = 1 + take_name(at, names, COUNT_OF(names), 3);
    return *month > 0;
}

static bool take_day_of_month(const char **at, int *day) {
    if (!phrase_take_digits(at, 1, 2, day) || **at == ':') return false;
    phrase_take(at, "st|nd|rd|th");
    return true;
}

static bool take_date_in_digits(const char **at, calendar_date *found) {
    bool year_first = phrase_take_digits(at, 4, 4, &found->year);
    if (!year_first && !phrase_take_digits(at, 1, 2, &found->day)) return false;
    const char mark[] = {**at, '\0'};
    if (!strpbrk(mark, "-./") || !phrase_take(at, mark) || !phrase_take_digits(at, 1, 2, &found->month) ||
        !phrase_take(at, mark))
        return false;
    found->iso = year_first && *mark == '-';
    if (year_first) return phrase_take_digits(at, 1, 2, &found->day);
    if (*mark != '.') { // whoever writes dots puts the day first
        found->ambiguous = found->day <= 12 && found->month <= 12 && found->day != found->month;
        if (found->month > 12) *found = (calendar_date){.month = found->day, .day = found->month};
    }
    return phrase_take_digits(at, 4, 4, &found->year);
}

static bool take_date_in_words(const char **at, calendar_date *found) {
    if (take_month(at, &found->month)) {
        if (!take_day_of_month(at, &found->day)) return false;
    } else {
        if (!take_day_of_month(at, &found->day)) return false;
        phrase_take(at, "of|.|-");
        if (!take_month(at, &found->month)) return false;
    }
    const char *next = *at;
    phrase_take(&next, ",|-");
    bool starts_a_date = take_date_in_digits((const char *[]){next}, &(calendar_date){0}); // "1 jan, 2027-03-26"
    if (!starts_a_date && phrase_take_digits(&next, 4, 4, &found->year)) *at = next;
    return true;
}

bool calendar_take_date(const char **at, calendar_date *found) {
    const char *next = *at;
    *found = (calendar_date){0};
    if (take_date_in_digits(&next, found)) return phrase_advance(at, next);
    next = *at;
    *found = (calendar_date){0};
    return take_date_in_words(&next, found) && phrase_advance(at, next);
}

bool calendar_has_date(int year, int month, int day) {
    struct tm fields = {.tm_year = year - 1900, .tm_mon = month - 1, .tm_mday = day};
    timegm(&fields); // turns 30 February into a day of March
    return fields.tm_mon == month - 1 && fields.tm_mday == day;
}

bool calendar_check_date(calendar_date date, const char *text, failure *why) {
    enum { A_LEAP_YEAR = 2024 };
    if (date.ambiguous)
        return fail(why, FAILURE_BAD_REQUEST, "'%.60s' could have its day or its month first; write it like 1 Mar 2026",
                    text);
    return calendar_has_date(date.year ? date.year : A_LEAP_YEAR, date.month, date.day) ||
           fail(why, FAILURE_BAD_REQUEST, "'%.60s' is a day that the calendar does not have", text);
}
