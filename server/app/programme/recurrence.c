#include "server/app/programme/recurrence.h"

#include "common/buffer.h"
#include "common/phrase.h"
#include "common/span.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXAMPLES "'sat 11:00', 'daily 15:00' or '2027-05-01 10:00'"

int64_t local_time_at(time_t moment) {
    struct tm local;
    return moment + localtime_r(&moment, &local)->tm_gmtoff;
}

static int64_t start_of(calendar_date date) {
    return timegm(&(struct tm){.tm_year = date.year - 1900, .tm_mon = date.month - 1, .tm_mday = date.day});
}

static struct tm fields_of(int64_t local_time) {
    struct tm fields;
    return *gmtime_r(&(time_t){local_time}, &fields);
}

typedef struct {
    const char *at, *text;
    int64_t now;
    recurrence *found;
    bool is_yearly;
    bool may_be_evening; // a time so far has no am or pm, and no leading zero
    bool has_pm;         // one so far has pm
    failure *why;
} reading;

static bool add_time(reading *self, time_of_day time, const char *start) {
    recurrence *found = self->found;
    int length = (int)(self->at - start) - (self->at[-1] == ' ');
    bool is_evening = time.form == TIME_12_HOUR && time.seconds >= 20 * SPAN_HOUR;
    bool may_follow_pm = self->has_pm && time.form == TIME_EITHER_HALF && time.seconds < 12 * SPAN_HOUR;
    if ((self->may_be_evening && is_evening) || may_follow_pm) // "8:30 and 9:30pm", or "7pm and 9:30"
        return fail(self->why, FAILURE_BAD_REQUEST,
                    "in '%.60s' a time could be morning or evening; give each its am or pm", self->text);
    self->may_be_evening |= time.form == TIME_EITHER_HALF;
    self->has_pm |= time.form == TIME_12_HOUR && time.seconds > 12 * SPAN_HOUR;
    if (strspn(start, "0123456789") == 4 && *start == '2' && !found->days && !found->date.year)
        return fail(self->why, FAILURE_BAD_REQUEST,
                    "'%.*s' could be a year or a time; put a year after its month, and a colon in a time", length,
                    start);
    if (time.form == TIME_BARE_HOUR || (time.form == TIME_EITHER_HALF && time.seconds < 8 * SPAN_HOUR))
        return fail(self->why, FAILURE_BAD_REQUEST, "'%.*s' could be morning or evening; write it like 15:00 or 3pm",
                    length, start);
    if (strspn(start, "0123456789") == (size_t)length && length <= 2) // "13 and 14 feb 11:00", or "daily 14,15"
        return fail(self->why, FAILURE_BAD_REQUEST,
                    "'%.*s' could be a day or a time; write a time like 15:00, and an entry for each date", length,
                    start);
    if (time.seconds == SPAN_DAY)
        return fail(self->why, FAILURE_BAD_REQUEST, "for '%.*s', write 00:00 on the next day", length, start);
    int place = 0;
    while (place < found->time_count && found->times[place] < time.seconds) place++;
    if (place < found->time_count && found->times[place] == time.seconds) return true;
    if (found->time_count == RECURRENCE_MOST_TIMES)
        return fail(self->why, FAILURE_BAD_REQUEST, "an entry has %d times at most", RECURRENCE_MOST_TIMES);
    memmove(found->times + place + 1, found->times + place, (size_t)(found->time_count++ - place) * sizeof(int));
    found->times[place] = time.seconds;
    return true;
}

static bool take_date(reading *self) {
    calendar_date date;
    bool is_tomorrow = phrase_take(&self->at, "tomorrow");
    if (is_tomorrow || phrase_take(&self->at, "today")) {
        struct tm day = fields_of(self->now + (is_tomorrow ? SPAN_DAY : 0));
        date = (calendar_date){.year = 1900 + day.tm_year, .month = day.tm_mon + 1, .day = day.tm_mday};
    } else if (!calendar_take_date_loosely(&self->at, &date)) {
        return false;
    }
    self->found->date = date;
    return true;
}

static bool read_part(reading *self) {
    recurrence *found = self->found;
    const char *start = self->at;
    weekdays days = 0;
    time_of_day time;
    if (!found->date.month && take_date(self)) return calendar_check_date(found->date, self->text, self->why);
    // Days after times that had days of their own would be a second entry.
    if (!(found->days && found->time_count) && calendar_take_weekdays(&self->at, &days)) {
        found->days |= days;
        return true;
    }
    if (found->days && phrase_take(&self->at, "except on|except|but not|but") &&
        calendar_take_weekdays(&self->at, &days)) {
        found->days &= ~days;
        return found->days || fail(self->why, FAILURE_BAD_REQUEST, "'%.60s' leaves no day", self->text);
    }
    self->at = start;
    if (calendar_take_time(&self->at, &time)) return add_time(self, time, start);
    if (phrase_take(&self->at, "every year|yearly")) return self->is_yearly = true;
    if (phrase_take(&self->at, "every"))
        return (self->is_yearly = calendar_take_date_loosely((const char *[]){self->at}, &(calendar_date){0})) ||
               fail(self->why, FAILURE_BAD_REQUEST,
                    "cannot read '%.40s'; list the times, or repeat an event with `shoal schedule`", start);
    return phrase_take(&self->at, "at|on|and|local|o'clock|t|,|&") ||
           fail(self->why, FAILURE_BAD_REQUEST,
                "cannot read '%.40s'; an entry has one date or set of days, and local times, as in " EXAMPLES, start);
}

// As in "Sat 1 May 2027".
static bool settle_weekday_of_date(recurrence *self, const char *text, failure *why) {
    if (!self->date.month || !self->days) return true;
    bool agrees = self->date.year && self->days == 1 << fields_of(start_of(self->date)).tm_wday;
    self->days = 0;
    return agrees ||
           fail(why, FAILURE_BAD_REQUEST, "in '%.60s' the day of the week and the date may differ; give one", text);
}

bool recurrence_read(const char *text, int64_t now, recurrence *found, failure *why) {
    char *phrase = phrase_of(text);
    *found = (recurrence){0};
    reading self = {phrase, text, now, found, .why = why};
    bool sound = true;
    while (sound && *self.at) sound = read_part(&self);
    free(phrase);
    if (sound && (!found->time_count || !(found->days || found->date.month)))
        return fail(why, FAILURE_BAD_REQUEST, "'%.60s' has no %s; write it like " EXAMPLES, text,
                    found->time_count ? "day" : "time");
    if (sound && self.is_yearly && (!found->date.month || found->date.year))
        return fail(why, FAILURE_BAD_REQUEST, "what comes every year needs a date with no year, as in '31 dec 12:00'");
    return sound && settle_weekday_of_date(found, text, why);
}

static void print_days(weekdays days, buffer *out) {
    static const char *const names[] = {"sun", "mon", "tue", "wed", "thu", "fri", "sat", "sun"};
    enum { MONDAY = 1, SUNDAY = 7 };
    for (int first = MONDAY; first <= SUNDAY; first++) {
        if (!(days >> first % 7 & 1)) continue;
        int last = first;
        while (last < SUNDAY && (days >> (last + 1) % 7 & 1)) last++;
        buffer_printf(out, "%s%s", out->size ? "," : "", names[first]);
        if (last > first) buffer_printf(out, "-%s", names[last]);
        first = last;
    }
}

void recurrence_print(const recurrence *self, char *text, size_t size) {
    buffer out = {0};
    char month[16];
    if (self->days == EVERY_DAY)
        buffer_printf(&out, "daily");
    else if (self->days)
        print_days(self->days, &out);
    else if (self->date.year)
        buffer_printf(&out, "%04d-%02d-%02d", self->date.year, self->date.month, self->date.day);
    else if (strftime(month, sizeof month, "%b", &(struct tm){.tm_mon = self->date.month - 1}))
        buffer_printf(&out, "every %d %s", self->date.day, month);
    for (const int *time = self->times; time < self->times + self->time_count; time++) {
        buffer_printf(&out, "%s%02d:%02d", time > self->times ? "," : " ", *time / SPAN_HOUR, *time / SPAN_MINUTE % 60);
        if (*time % 60) buffer_printf(&out, ":%02d", *time % 60);
    }
    snprintf(text, size, "%s", (const char *)out.bytes);
    buffer_free(&out);
}

static int64_t next_on(const recurrence *self, int64_t midnight, int64_t after) {
    for (int i = 0; i < self->time_count; i++)
        if (midnight + self->times[i] > after) return midnight + self->times[i];
    return 0;
}

int64_t recurrence_next(const recurrence *self, int64_t after) {
    enum { LONGEST_WAIT_FOR_A_LEAP_DAY = 8 };
    struct tm today = fields_of(after);
    int64_t next = 0;
    if (self->date.year) return next_on(self, start_of(self->date), after);
    for (int ahead = 0; self->days && !next; ahead++)
        if (self->days >> (today.tm_wday + ahead) % 7 & 1)
            next = next_on(self, (after / SPAN_DAY + ahead) * SPAN_DAY, after);
    for (int ahead = 0; !next && ahead <= LONGEST_WAIT_FOR_A_LEAP_DAY; ahead++) {
        calendar_date date = {.year = 1900 + today.tm_year + ahead, .month = self->date.month, .day = self->date.day};
        if (calendar_has_date(date.year, date.month, date.day)) next = next_on(self, start_of(date), after);
    }
    return next;
}
