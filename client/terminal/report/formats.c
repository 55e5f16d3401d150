#include "client/terminal/report/formats.h"

#include "client/terminal/text/fields.h"
#include "common/span.h"

#include <math.h>
#include <string.h>

const char *format_number(wording *words, double value, int decimals) {
    const char *digits = wording_print(words, "%.*f", decimals, value), *text = "";
    int whole = (int)strcspn(digits, ".");
    for (int at = 0, size = (whole + 2) % 3 + 1; at < whole; at += size, size = 3)
        text = wording_print(words, "%s%s%.*s", text, at ? field_text(words->formats, "group") : "", size, digits + at);
    if (!digits[whole]) return text;
    return wording_print(words, "%s%s%s", text, field_text(words->formats, "decimal"), digits + whole + 1);
}

const char *format_count(wording *words, const json_t *object, const char *key) {
    return format_number(words, field_number(object, key), 0);
}

const char *format_percent(wording *words, double share, int decimals) {
    return wording_fill(words, field_text(words->formats, "percent"), format_number(words, 100 * share, decimals),
                        NULL);
}

static const char *in_two_units(wording *words, double count, const char *large_unit, const char *small_unit) {
    const char *large = say(words, large_unit, format_number(words, floor(count / 60), 0));
    const char *small = say(words, small_unit, format_number(words, fmod(count, 60), 0));
    return count < 60 ? small : fmod(count, 60) == 0 ? large : wording_print(words, "%s %s", large, small);
}

const char *format_duration(wording *words, double seconds) {
    if (seconds >= 100 * SPAN_HOUR) return say(words, "reportHours", format_number(words, seconds / SPAN_HOUR, 0));
    if (round(seconds) < SPAN_HOUR) return in_two_units(words, round(seconds), "reportMinutes", "reportSeconds");
    return in_two_units(words, round(seconds / SPAN_MINUTE), "reportHours", "reportMinutes");
}

struct tm wall_time_of(const char *time) {
    struct tm fields = {.tm_mday = 1};
    strptime(time, "%Y-%m-%dT%H:%M:%S%z", &fields);
    return fields;
}

int weekday_of(const char *time) { return (wall_time_of(time).tm_wday + 6) % 7; }

static const char *pattern_of(const wording *words, const char *list, int place) {
    const char *pattern = json_string_value(json_array_get(json_object_get(words->formats, list), (size_t)place));
    return pattern ? pattern : "";
}

static const char *date_like(wording *words, const char *list, const char *time) {
    struct tm fields = wall_time_of(time);
    return wording_fill(words, pattern_of(words, list, fields.tm_mon), wording_print(words, "%d", fields.tm_mday),
                        wording_print(words, "%d", 1900 + fields.tm_year));
}

const char *format_date(wording *words, const char *time) { return date_like(words, "date", time); }
const char *format_short_date(wording *words, const char *time) { return date_like(words, "short_date", time); }
const char *format_month(wording *words, const char *time) { return date_like(words, "month", time); }

const char *format_clock(wording *words, const char *time) {
    struct tm fields = wall_time_of(time);
    return wording_print(words, "%02d:%02d", fields.tm_hour, fields.tm_min);
}

const char *format_moment(wording *words, const char *time) {
    return wording_print(words, "%s, %s", format_date(words, time), format_clock(words, time));
}

const char *format_weekday(wording *words, int weekday) { return pattern_of(words, "weekday", weekday); }
const char *format_short_weekday(wording *words, int weekday) { return pattern_of(words, "short_weekday", weekday); }
