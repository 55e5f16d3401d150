#include "common/history/moment.h"

#include "common/calendar.h"
#include "common/number.h"
#include "common/phrase.h"
#include "common/span.h"
#include "common/time_zone.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <time.h>

#define END_OF_YEAR_9999 INT64_C(253402300799)
#define FARTHEST_TICK 0x1p60

utc_text utc_text_of(int64_t unix_time) {
    time_t bounded = unix_time < 0 ? 0 : unix_time > END_OF_YEAR_9999 ? END_OF_YEAR_9999 : unix_time;
    struct tm fields;
    utc_text result;
    strftime(result.text, sizeof result.text, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&bounded, &fields));
    return result;
}

bool moment_may_be_local(history_moment read) {
    struct tm local;
    return read.form == MOMENT_ASSUMED_UTC && localtime_r(&(time_t){read.value}, &local) && local.tm_gmtoff;
}

bool moment_may_be_time(history_moment tick, utc_text *instead) {
    enum { FIRST_YEAR = 2000, LAST_YEAR = 2099, UNIX_2020 = 1577836800, UNIX_2038 = INT32_MAX };
    if (tick.form != MOMENT_TICK) return false;
    int64_t year = tick.value / 10000;
    int month = (int)(tick.value / 100 % 100), day = (int)(tick.value % 100);
    if (year >= FIRST_YEAR && year <= LAST_YEAR && calendar_has_date((int)year, month, day))
        return snprintf(instead->text, sizeof instead->text, "%d-%02d-%02d", (int)year, month, day) > 0;
    *instead = utc_text_of(tick.value);
    return tick.value >= UNIX_2020 && tick.value <= UNIX_2038;
}

// "216000", or "tick 216,000" as a card prints it.
static bool read_tick(const char *at, history_moment *found) {
    char digits[64];
    phrase_take(&at, "tick");
    size_t used = 0, length = strlen(at);
    if (length >= sizeof digits) return false;
    bool grouped = length > 4 && at[length - 4] == ',';
    for (size_t i = 0; i <= length; i++)
        if (!grouped || at[i] != ',' || i == 0 || (length - i) % 4 != 0) digits[used++] = at[i];
    double number = 0;
    if (!number_parse(digits, &number)) return false;
    *found = (history_moment){MOMENT_TICK, (int64_t)fmax(-FARTHEST_TICK, fmin(floor(number), FARTHEST_TICK))};
    return true;
}

// "10.30" is half past ten in much of Europe.
static bool is_time_with_dot(const char *at) {
    time_of_day unused;
    return strchr(at, '.') && calendar_take_time(&at, &unused) && !*at;
}

static bool read_age(const char *at, int64_t now, history_moment *found) {
    span age = {0};
    char with_count[32];
    bool is_recent = phrase_take(&at, "the last|the past|last|past");
    if (!is_recent) phrase_take(&at, "now-|-");
    snprintf(with_count, sizeof with_count, "1 %s", at);
    if (is_recent && !span_take((const char *[]){at}, &age)) at = with_count; // "last week"
    if (!phrase_take(&at, "now") && !span_take(&at, &age)) return false;
    phrase_take(&at, "ago");

    struct tm fields;
    gmtime_r(&(time_t){now}, &fields);
    fields.tm_mon -= age.months;
    int day = fields.tm_mday;
    int64_t then = timegm(&fields);
    if (fields.tm_mday != day) then -= (int64_t)fields.tm_mday * SPAN_DAY; // a month before 31 March is 28 February
    *found = (history_moment){MOMENT_AGE, (int64_t)fmax(0, (double)then - floor(age.seconds))};
    return !*at;
}

// The parts of a day and time, which come in any order.
typedef struct {
    struct tm today; // local
    bool has_date, has_weekday, has_named_day, has_time, has_offset, is_local;
    calendar_date date;
    int weekday;
    bool before_today;   // "last monday"
    struct tm first_day; // of "yesterday" or "this week"
    time_of_day time;
    long offset; // seconds east of UTC
} time_parts;

static bool take_named_day(const char **at, time_parts *parts) {
    struct tm *day = &parts->first_day;
    *day = parts->today;
    if (phrase_take(at, "yesterday"))
        day->tm_mday--;
    else if (phrase_take(at, "this week"))
        day->tm_mday -= (day->tm_wday + 6) % 7;
    else if (phrase_take(at, "this month"))
        day->tm_mday = 1;
    else if (phrase_take(at, "this year"))
        day->tm_mday = 1, day->tm_mon = 0;
    else
        return phrase_take(at, "today|this morning");
    return true;
}

static bool take_weekday(const char **at, time_parts *parts) {
    const char *next = *at;
    parts->before_today = phrase_take(&next, "last");
    return calendar_take_weekday(&next, &parts->weekday) && phrase_advance(at, next);
}

static bool take_time(const char **at, time_parts *parts) {
    const char *next = *at;
    bool four_digits = strspn(next, "0123456789") == 4; // more likely a year
    if (four_digits || !calendar_take_time(&next, &parts->time) || parts->time.form == TIME_BARE_HOUR) return false;
    if (*next == '.' && strspn(next + 1, "0123456789") > 0) next += 1 + strspn(next + 1, "0123456789");
    return phrase_advance(at, next);
}

static bool take_offset(const char **at, time_parts *parts) {
    bool names_utc = phrase_take(at, "utc|gmt|z");
    struct tm fields = {0};
    const char *rest = parts->has_time && (**at == '+' || **at == '-') ? strptime(*at, "%z", &fields) : NULL;
    parts->offset = rest ? fields.tm_gmtoff : 0;
    return rest ? phrase_advance(at, rest) : names_utc;
}

// "local", or one of this machine's own abbreviations, such as CET.
static bool take_local_zone(const char **at) {
    size_t length = strspn(*at, "abcdefghijklmnopqrstuvwxyz");
    for (int summer = 0; summer < 2 && length > 0; summer++)
        if (strlen(tzname[summer]) == length && strncasecmp(*at, tzname[summer], length) == 0)
            return phrase_advance(at, *at + length);
    return phrase_take(at, "local");
}

static bool take_part(const char **at, time_parts *parts) {
    if (!parts->has_date && !parts->has_named_day) {
        if ((parts->has_date = calendar_take_date(at, &parts->date))) return true;
        if ((parts->has_named_day = !parts->has_weekday && take_named_day(at, parts))) return true;
    }
    if (!parts->has_weekday && !parts->has_named_day && (parts->has_weekday = take_weekday(at, parts))) return true;
    if (!parts->has_time && (parts->has_time = take_time(at, parts))) return true;
    if (!parts->has_offset && !parts->is_local) {
        if ((parts->has_offset = take_offset(at, parts)) || (parts->is_local = take_local_zone(at))) return true;
    }
    if (parts->has_date && !parts->date.year && phrase_take_digits(at, 4, 4, &parts->date.year)) return true;
    return phrase_take(at, "at|on|t|,") && **at;
}

// A day with no year, or only a day of the week, is the latest such day.
static struct tm day_of(time_parts *parts) {
    struct tm day = parts->has_named_day ? parts->first_day : parts->today;
    calendar_date *date = &parts->date;
    if (parts->has_date) {
        bool is_ahead = 32 * (date->month - 1) + date->day > 32 * day.tm_mon + day.tm_mday;
        if (!date->year) date->year = 1900 + day.tm_year - is_ahead;
        return (struct tm){.tm_year = date->year - 1900, .tm_mon = date->month - 1, .tm_mday = date->day};
    }
    int days_back = (day.tm_wday - parts->weekday + 7) % 7;
    if (parts->has_weekday) day.tm_mday -= days_back == 0 && parts->before_today ? 7 : days_back;
    return day;
}

static int64_t time_on(const time_parts *parts, moment_form form, struct tm day, int days_later) {
    int seconds = parts->has_time ? parts->time.seconds : 0;
    struct tm fields = {.tm_year = day.tm_year,
                        .tm_mon = day.tm_mon,
                        .tm_mday = day.tm_mday + days_later,
                        .tm_hour = seconds / SPAN_HOUR,
                        .tm_min = seconds % SPAN_HOUR / SPAN_MINUTE,
                        .tm_sec = seconds % SPAN_MINUTE,
                        .tm_isdst = -1};
    return form == MOMENT_LOCAL ? mktime(&fields) : timegm(&fields) - parts->offset;
}

// A time of day or a day of the week comes round again. The latest one is meant, unless that would end a span before
// its start.
static int64_t place_in_calendar(const time_parts *parts, moment_form form, struct tm day, moment_context context) {
    int period = parts->has_date || parts->has_named_day ? 0 : parts->has_weekday ? 7 : 1;
    int shift = time_on(parts, form, day, 0) > context.now ? -period : 0;
    int whole_day = context.is_end && !parts->has_time && form == MOMENT_LOCAL;
    bool ends_too_soon = context.start && context.start->form != MOMENT_TICK &&
                         time_on(parts, form, day, shift + whole_day) <= context.start->value;
    return time_on(parts, form, day, shift + whole_day + (ends_too_soon ? period : 0)) - whole_day;
}

// A date comes round again too: "24 dec" to "6 jan" may end next year. One that would then end much later is a slip.
static void move_past_start(const time_parts *parts, struct tm day, moment_context context, history_moment *end) {
    const int64_t half_a_year = 183 * (int64_t)SPAN_DAY;
    if (!context.start || context.start->form == MOMENT_TICK || end->value >= context.start->value) return;
    day.tm_year++;
    int64_t later = place_in_calendar(parts, end->form, day, context);
    if (later - context.start->value < half_a_year) end->value = later;
}

static bool read_day_and_time(const char *text, const char *at, moment_context context, history_moment *found,
                              failure *why) {
    time_parts parts = {0};
    tzset();
    localtime_r(&(time_t){context.now}, &parts.today);
    bool ends_now = context.is_end && strncmp(at, "this ", 5) == 0;
    while (*at && take_part(&at, &parts)) continue;
    if (*at || !(parts.has_date || parts.has_weekday || parts.has_named_day || parts.has_time))
        return fail(why, FAILURE_BAD_REQUEST,
                    "'%.60s' is not a time; write an age such as 24h, a day or time such as 'yesterday 10:00' or "
                    "2026-03-01T09:30Z, or a tick",
                    text);
    bool lacks_year = parts.has_date && !parts.date.year;
    struct tm day = day_of(&parts);
    if (parts.has_date && !calendar_check_date(parts.date, text, why)) return false;

    bool assumes_utc = parts.has_date && parts.date.iso && !parts.is_local && !context.iso_is_local;
    found->form = parts.has_offset ? MOMENT_ZONED : assumes_utc ? MOMENT_ASSUMED_UTC : MOMENT_LOCAL;
    found->value = ends_now ? context.now : place_in_calendar(&parts, found->form, day, context);
    if (lacks_year) move_past_start(&parts, day, context, found);
    return found->form != MOMENT_LOCAL || time_zone_check(why);
}

static bool read_unix_time(const char *at, history_moment *found) {
    double seconds = 0;
    if (*at != '@' || !number_parse(at + 1, &seconds) || seconds < 0 || seconds > END_OF_YEAR_9999) return false;
    *found = (history_moment){MOMENT_ZONED, (int64_t)seconds};
    return true;
}

// "10h" has always been an age, so "10h30" cannot safely be either.
static bool is_age_or_time(const char *at) {
    int unused = 0;
    return phrase_take_digits(&at, 1, 2, &unused) && phrase_take(&at, "h") && phrase_take_digits(&at, 2, 2, &unused) &&
           !*at;
}

// "36.000" is thirty-six thousand in much of Europe.
static bool is_grouped_by_dots(const char *at) {
    int unused = 0;
    phrase_take(&at, "tick");
    return phrase_take_digits(&at, 1, 3, &unused) && phrase_take(&at, ".") && phrase_take_digits(&at, 3, 3, &unused) &&
           !*at;
}

static bool read_phrase(const char *text, const char *phrase, moment_context context, history_moment *found,
                        failure *why) {
    if (is_age_or_time(phrase))
        return fail(why, FAILURE_BAD_REQUEST, "'%.60s' could be an age or a time of day; write it like 1h30m or 10:30",
                    text);
    if (is_grouped_by_dots(phrase))
        return fail(why, FAILURE_BAD_REQUEST, "the tick '%.60s' is ambiguous; write plain digits, like 36000", text);
    if (read_age(phrase, context.now, found)) return span_check_unambiguous(text, why);
    return (!is_time_with_dot(phrase) && read_tick(phrase, found)) || read_unix_time(phrase, found) ||
           read_day_and_time(text, phrase, context, found, why);
}

bool moment_read(const char *text, moment_context context, history_moment *found, failure *why) {
    char *phrase = phrase_of(text);
    bool read = read_phrase(text, phrase, context, found, why);
    free(phrase);
    return read;
}
