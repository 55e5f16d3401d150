#include "server/app/settings/hours.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

enum { MINUTES_A_DAY = 24 * 60 };

typedef struct {
    int first_day, last_day; // from Sunday, as in struct tm
    int opens, closes;       // in minutes from midnight
} span;

static bool read_mark(const char **at, char mark) {
    *at += strspn(*at, " ");
    if (**at != mark) return false;
    *at += 1 + strspn(*at + 1, " ");
    return true;
}

static bool read_day(const char **at, int *day) {
    static const char *const days[] = {"sunday", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday"};
    size_t length = 0;
    while (isalpha((unsigned char)(*at)[length])) length++;
    for (*day = 0; *day < 7; ++*day) {
        if (length < 3 || strncasecmp(*at, days[*day], length) != 0) continue;
        *at += length;
        return true;
    }
    return false;
}

static int read_digits(const char **at, size_t least) {
    size_t length = strspn(*at, "0123456789");
    if (length < least || length > 2) return -1;
    int number = 0;
    while (length-- > 0) number = 10 * number + *(*at)++ - '0';
    return number;
}

static bool read_time(const char **at, int *minutes) {
    int hour = read_digits(at, 1);
    int minute = hour >= 0 && read_mark(at, ':') ? read_digits(at, 2) : -1;
    *minutes = 60 * hour + minute;
    return minute >= 0 && minute < 60 && *minutes <= MINUTES_A_DAY;
}

static bool read_span(const char **at, span *found) {
    *found = (span){.last_day = 6};
    *at += strspn(*at, " ");
    if (isalpha((unsigned char)**at)) {
        if (!read_day(at, &found->first_day)) return false;
        found->last_day = found->first_day;
        if (read_mark(at, '-') && !read_day(at, &found->last_day)) return false;
        *at += strspn(*at, " ");
    }
    return read_time(at, &found->opens) && read_mark(at, '-') && read_time(at, &found->closes) &&
           found->opens != found->closes && (read_mark(at, ',') || **at == '\0');
}

bool hours_check(const char *text, failure *why) {
    span unused;
    for (const char *at = text; *at;)
        if (!read_span(&at, &unused))
            return fail(why, FAILURE_BAD_REQUEST, "'%s' is not like 'tue-fri 09:00-18:00, sat 10:00-20:00'", text);
    return true;
}

static bool starts_on(const span *self, int day) {
    return (day - self->first_day + 7) % 7 <= (self->last_day - self->first_day + 7) % 7;
}

bool hours_are_open(const char *text, const struct tm *local) {
    int minute = 60 * local->tm_hour + local->tm_min;
    span open;
    for (const char *at = text; *at && read_span(&at, &open);) {
        bool overnight = open.closes < open.opens;
        if (starts_on(&open, local->tm_wday) && minute >= open.opens && (overnight || minute < open.closes))
            return true;
        if (overnight && starts_on(&open, (local->tm_wday + 6) % 7) && minute < open.closes) return true;
    }
    return *text == '\0';
}
