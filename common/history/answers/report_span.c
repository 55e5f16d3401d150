#include "common/history/answers/report_span.h"

#include "common/history/answers/rows.h"
#include "common/history/tick_times.h"
#include "common/phrase.h"
#include "common/span.h"
#include "common/time_zone.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { DEFAULT_DAYS = 30 };

struct tm local_fields(int64_t unix_time) {
    struct tm fields = {0};
    localtime_r(&(time_t){unix_time}, &fields);
    return fields;
}

json_t *local_time_json(int64_t unix_time) {
    struct tm fields = local_fields(unix_time);
    char text[32];
    strftime(text, sizeof text, "%FT%T", &fields);
    long minutes = labs(fields.tm_gmtoff) / SPAN_MINUTE;
    return json_sprintf("%s%c%02ld:%02ld", text, fields.tm_gmtoff < 0 ? '-' : '+', minutes / 60, minutes % 60);
}

json_t *local_zone_json(int64_t unix_time) {
    static const char folder[] = "zoneinfo/";
    char link[PATH_MAX] = "";
    const char *name = getenv("TZ");
    if (!name) name = readlink("/etc/localtime", link, sizeof link - 1) > 0 && strstr(link, folder) ? link : "";
    name = strstr(name, folder) ? strstr(name, folder) + strlen(folder) : name + (*name == ':');
    // A container that is lent its host's /etc/localtime keeps its own link to Etc/UTC.
    bool is_place = *name != '/' && strchr(name, '/') && !strchr(name, ',') && strncmp(name, "Etc/", 4) != 0;
    const char *abbreviation = local_fields(unix_time).tm_zone;
    return text_json(is_place ? name : abbreviation ? abbreviation : "");
}

static int64_t hour_start(int64_t unix_time) {
    struct tm fields = local_fields(unix_time);
    return unix_time - (fields.tm_min * SPAN_MINUTE + fields.tm_sec);
}

static int64_t day_start(int64_t unix_time, int days_later) {
    struct tm day = local_fields(unix_time);
    return mktime(&(struct tm){
        .tm_year = day.tm_year, .tm_mon = day.tm_mon, .tm_mday = day.tm_mday + days_later, .tm_isdst = -1});
}

static int64_t next_hour(int64_t from) { return from + SPAN_HOUR; }
static int64_t next_day(int64_t from) { return day_start(from, 1); }
static int64_t next_monday(int64_t from) { return day_start(from, 7 - (local_fields(from).tm_wday + 6) % 7); }

static int64_t next_month(int64_t from) {
    struct tm day = local_fields(from);
    return mktime(&(struct tm){.tm_year = day.tm_year, .tm_mon = day.tm_mon + 1, .tm_mday = 1, .tm_isdst = -1});
}

static void divide(report_span *self, int64_t from, int64_t end) {
    static const struct {
        const char *name;
        int64_t most_days;
        int64_t (*next)(int64_t from);
    } steps[] = {
        {"hour", 2, next_hour}, {"day", 92, next_day}, {"week", 550, next_monday}, {"month", INT64_MAX, next_month}};
    size_t step = 0;
    while ((end - from + SPAN_DAY / 2) / SPAN_DAY > steps[step].most_days) step++;
    buffer edges = {0};
    for (int64_t edge = from; edge < end; self->period_count++) {
        buffer_append(&edges, &edge, sizeof edge);
        int64_t next = steps[step].next(edge);
        edge = next > edge ? next : end;
    }
    buffer_append(&edges, &end, sizeof end);
    self->step = steps[step].name;
    self->edges = (int64_t *)edges.bytes;
}

// "last month" is the calendar's, and not an age.
static bool read_last_period(const char *phrase, moment_context context, history_moment *when) {
    struct tm today = local_fields(context.now);
    struct tm edge = {.tm_year = today.tm_year, .tm_mon = today.tm_mon, .tm_mday = 1, .tm_isdst = -1};
    int back = !context.is_end;
    if (strcmp(phrase, "last week") == 0)
        edge.tm_mday = today.tm_mday - (today.tm_wday + 6) % 7 - 7 * back;
    else if (strcmp(phrase, "last month") == 0)
        edge.tm_mon -= back;
    else if (strcmp(phrase, "last year") == 0)
        edge.tm_mon = -12 * back;
    else
        return false;
    *when = (history_moment){MOMENT_LOCAL, mktime(&edge) - context.is_end};
    return true;
}

static bool may_be_year(const char *phrase) {
    int year = 0;
    return phrase_take_digits(&phrase, 4, 4, &year) && !*phrase && year / 100 == 20;
}

// Whoever asks for a report on the 1st to the 31st means those whole days, by the clock on the wall.
static bool read_end(inquiry *ask, const char *name, moment_context context, history_moment *when) {
    if (!inquiry_moment(ask, name, when)) return false;
    failure why;
    context.now = time(NULL);
    context.iso_is_local = true;
    char *phrase = phrase_of(inquiry_text(ask, name));
    if (may_be_year(phrase))
        inquiry_refuse(ask, "%s: %s could be a year or a tick; write a date, or 'tick %s'", name, phrase, phrase);
    else if (!read_last_period(phrase, context, when) && !moment_read(inquiry_text(ask, name), context, when, &why))
        inquiry_refuse(ask, "%s: %s", name, why.message);
    free(phrase);
    return !ask->refused;
}

static int64_t time_of(inquiry *ask, history_moment when) {
    return when.form == MOMENT_TICK ? time_at_tick(ask->db, when.value) : when.value;
}

static int64_t later_of(int64_t a, int64_t b) { return a > b ? a : b; }
static int64_t earlier_of(int64_t a, int64_t b) { return a < b ? a : b; }

bool report_span_read(inquiry *ask, report_span *self) {
    failure why;
    tzset();
    if (!time_zone_is_known(&why)) inquiry_refuse(ask, "%s", why.message);
    inquiry_period given = {0};
    given.has_start = read_end(ask, "from", (moment_context){0}, &given.start);
    given.has_end = read_end(
        ask, "to", (moment_context){.is_end = true, .start = given.has_start ? &given.start : NULL}, &given.end);
    if (ask->refused) return false;

    sqlite3_stmt *reach =
        database_row(ask->db, "SELECT unixepoch(min(at)), unixepoch(max(at)) FROM (SELECT created_at AS at FROM world"
                              " UNION ALL SELECT saved_at FROM world UNION ALL SELECT min(born_at) FROM species"
                              " UNION ALL SELECT min(at) FROM attendance UNION ALL SELECT max(at) FROM attendance)");
    int64_t history_from = day_start(row_int(reach, 0), 0), history_end = next_day(row_int(reach, 1));

    int64_t last = given.has_end ? time_of(ask, given.end) : history_end - 1;
    int64_t first = given.has_start ? time_of(ask, given.start) : day_start(last, 1 - DEFAULT_DAYS);
    if (!given.has_start && history_from <= last) first = later_of(first, history_from);
    if (!given.has_end && first > last) last = next_day(time(NULL)) - 1;
    bool are_ticks =
        given.has_start && given.has_end && given.start.form == MOMENT_TICK && given.end.form == MOMENT_TICK;
    if (are_ticks ? given.start.value > given.end.value : first > last) {
        inquiry_refuse(ask, "from (%s) is later than to (%s)", inquiry_text(ask, "from"),
                       given.has_end ? inquiry_text(ask, "to") : "today");
        return false;
    }

    // An end at 18:00 does not take in the hour that begins then.
    if (given.end.form != MOMENT_TICK && last > first && last == hour_start(last)) last--;
    *self =
        (report_span){.from = hour_start(first), .end = next_hour(hour_start(later_of(first, last))), .period = given};
    if (!given.has_start || given.start.form != MOMENT_TICK)
        self->period.start = (history_moment){MOMENT_ZONED, self->from};
    if (!given.has_end || given.end.form != MOMENT_TICK)
        self->period.end = (history_moment){MOMENT_ZONED, self->end - 1};
    self->period.has_start = self->period.has_end = true;
    self->from_tick = inquiry_tick_from(ask, self->period.start);
    self->to_tick = earlier_of(inquiry_tick_until(ask, self->period.end), ask->tick);
    divide(self, later_of(self->from, history_from), earlier_of(self->end, history_end));
    return true;
}
