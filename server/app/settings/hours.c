#include "server/app/settings/hours.h"

#include "common/calendar.h"
#include "common/memory.h"
#include "common/phrase.h"
#include "common/span.h"
#include "server/app/settings/holidays.h"

#include <assert.h>
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define CLOSED_WORDS "closed on|closed|off|except on|except"
#define HOLIDAY_WORDS "ph|public holidays|public holiday|bank holidays|bank holiday|holidays|holiday"
#define SCHOOL_HOLIDAY_WORDS "sh|school holidays"
#define FILLER_WORDS "opening hours|open|from|on|:|(|)"

enum { MOST_OPENINGS = 64, HALF_DAY = 12 * SPAN_HOUR };
enum { HOLIDAYS = 0x80 }; // an eighth day of the week, which a holiday is in place of its own

typedef struct {
    weekdays days;     // on which it starts
    int opens, closes; // seconds from that day's midnight; after the next midnight, `closes` is over a day
} opening;

// A rule is some days and their times, in either order.
typedef struct {
    const char *at;
    failure *why;
    opening all[MOST_OPENINGS];
    int count;
    int rule_start;   // the present rule's first opening
    weekdays days;    // of the present rule; 0 until it names some
    weekdays closed;  // named so by any rule
    bool days_follow; // a rule has had its days after its times
    bool overrides;   // the present rule follows a semicolon
    bool on_24_hours; // a span has opened at 13:00 or later, written so
} timetable;

static bool has_times(const timetable *self) { return self->count > self->rule_start; }

static bool refuse_here(const timetable *self) {
    if (calendar_take_date((const char *[]){self->at}, &(calendar_date){0}))
        return fail(self->why, FAILURE_BAD_REQUEST, "'%.40s' starts with a date; dates go in hours.holidays", self->at);
    return fail(self->why, FAILURE_BAD_REQUEST,
                "cannot read '%.40s'; write hours like 'tue-fri 09:00-18:00, sat 10am-8pm'", self->at);
}

static bool take_days(const char **at, weekdays *days) {
    *days = 0;
    for (const char *next = *at;;) {
        weekdays more = HOLIDAYS;
        if (!phrase_take(&next, HOLIDAY_WORDS) && !calendar_take_weekdays(&next, &more)) return *days != 0;
        *days |= more;
        *at = next;
        bool joined = phrase_take(&next, ",");
        if (!phrase_take(&next, "and on|and|&|/|+") && !joined) return true;
    }
}

static bool lacks_half(time_of_day time) { return time.form == TIME_BARE_HOUR || time.form == TIME_EITHER_HALF; }

// From one time to the next, on a clock face: more than nothing, and at most twelve hours.
static int seconds_on_dial(int from, int to) { return 1 + (to - from - 1 + SPAN_DAY) % HALF_DAY; }

// Where only one end has "am" or "pm", the other is in whichever half of the day makes the opening shorter. Returns
// false if the times could mean two things.
static bool settle_halves(time_of_day *opens, time_of_day *closes) {
    int shortest = seconds_on_dial(opens->seconds, closes->seconds);
    if (opens->form == TIME_12_HOUR && lacks_half(*closes)) closes->seconds = (opens->seconds + shortest) % SPAN_DAY;
    if (closes->form == TIME_12_HOUR && lacks_half(*opens)) {
        opens->seconds = closes->seconds - shortest;
        return opens->seconds >= 0; // "10-midnight"
    }
    if (closes->form == TIME_12_HOUR && opens->form == TIME_24_HOUR) // "09:00-10:00 pm" lasts one hour, or thirteen
        return closes->seconds - opens->seconds <= HALF_DAY;
    if (opens->form == TIME_12_HOUR || !lacks_half(*closes)) return true;
    bool seems_overnight = opens->seconds < HALF_DAY + SPAN_HOUR && closes->seconds < opens->seconds; // "9:00-5:00"
    bool seems_before_dawn = opens->form == TIME_BARE_HOUR && opens->seconds < 7 * SPAN_HOUR;         // "1-5"
    return !seems_overnight && !seems_before_dawn;
}

static bool add_opening(timetable *self, int opens, int closes) {
    assert(opens < closes);
    if (self->count == MOST_OPENINGS) return fail(self->why, FAILURE_BAD_REQUEST, "there are too many spans");
    self->all[self->count++] = (opening){0, opens, closes};
    return true;
}

// On a map, a rule after a semicolon replaces the earlier hours of its days. On a sign, it may add to them: a second
// span of the same days, or a late evening. Hours that overlap can only replace.
static bool override_earlier_rules(timetable *self, weekdays days) {
    weekdays overlapping = 0, apart = 0;
    for (const opening *earlier = self->all; earlier < self->all + self->rule_start; earlier++) {
        if (earlier->days != days) apart |= earlier->days & days;
        for (const opening *own = self->all + self->rule_start; own < self->all + self->count; own++)
            if (own->opens < earlier->closes && earlier->opens < own->closes) overlapping |= earlier->days & days;
    }
    for (int i = 0; i < self->rule_start; i++) self->all[i].days &= ~overlapping;
    return !(apart & ~overlapping) ||
           fail(self->why, FAILURE_BAD_REQUEST,
                "the hours after a semicolon could add to a day's earlier hours or replace them; to add them, put a "
                "comma in its place, or else leave the day out of the earlier rule");
}

static bool end_rule(timetable *self) {
    if (!has_times(self))
        return !self->days ||
               fail(self->why, FAILURE_BAD_REQUEST, "some days have no hours; add their times, or 'closed'");
    if (!self->days && self->rule_start > 0 && self->days_follow)
        return fail(self->why, FAILURE_BAD_REQUEST, "some times have no days; write the days before their times");
    weekdays days = self->days ? self->days : self->rule_start > 0 ? self->all[self->rule_start - 1].days : EVERY_DAY;
    if (days & ~self->closed) days &= ~self->closed; // a range passes over a closed day, but naming it alone opens it
    if (self->overrides && self->days && !override_earlier_rules(self, days)) return false;
    for (; self->rule_start < self->count; self->rule_start++) self->all[self->rule_start].days = days;
    self->days = 0;
    self->overrides = false;
    return true;
}

// More times after a rule's own are for its days if they come later. Times that overlap its own can only be for every
// day, as in "sat 10:00-20:00, 09:00-18:00".
static bool settle_days(timetable *self, int opens, int closes) {
    if (!has_times(self) || !self->days || self->days == EVERY_DAY) return true;
    const opening *last = &self->all[self->count - 1];
    if (opens >= last->closes) return true;
    if (closes <= last->opens)
        return fail(self->why, FAILURE_BAD_REQUEST,
                    "some times could be for the days before them or for every day; put a day's times in order, or "
                    "write 'daily' before them");
    if (!end_rule(self)) return false;
    self->days = EVERY_DAY;
    return true;
}

static bool read_times(timetable *self) {
    if (phrase_take(&self->at, "24/7|24 hours a day|24 hours|24 hrs|all day|always"))
        return add_opening(self, 0, SPAN_DAY);
    const char *next = self->at;
    time_of_day opens, closes;
    if (!calendar_take_time(&next, &opens) || !phrase_take(&next, "-|to|until|till") ||
        !calendar_take_time(&next, &closes))
        return refuse_here(self);
    int length = (int)(next - self->at) - (next[-1] == ' ');
    // In "9:00-12:00, 1:00-5:00" the second is the afternoon to some, and the night to others.
    bool goes_back = has_times(self) && !self->on_24_hours && lacks_half(opens) && lacks_half(closes) &&
                     opens.seconds < self->all[self->count - 1].opens;
    self->on_24_hours |= opens.form == TIME_24_HOUR && opens.seconds >= HALF_DAY + SPAN_HOUR;
    if (goes_back || !settle_halves(&opens, &closes))
        return fail(self->why, FAILURE_BAD_REQUEST,
                    "'%.*s' could be morning or evening; write it like 09:00-17:00 or 9am-5pm", length, self->at);
    if (opens.seconds == closes.seconds)
        return fail(self->why, FAILURE_BAD_REQUEST, "'%.*s' ends as it starts; a whole day is 00:00-24:00", length,
                    self->at);
    self->at = next;
    if (opens.seconds - closes.seconds == SPAN_DAY) return true; // 24:00-00:00 holds no time
    if (closes.seconds < opens.seconds) closes.seconds += SPAN_DAY;
    return settle_days(self, opens.seconds, closes.seconds) && add_opening(self, opens.seconds, closes.seconds);
}

static void close_days(timetable *self, weekdays days) {
    self->closed |= days;
    for (int i = 0; i < self->rule_start; i++) self->all[i].days &= ~days;
}

// Takes the days after "closed" or "except". In "closed mon, tue-sun 10-18" they end at the comma.
static bool read_closed_days(timetable *self, bool times_may_follow, weekdays *days) {
    const char *start = self->at;
    if (!take_days(&self->at, days))
        return fail(self->why, FAILURE_BAD_REQUEST,
                    "only days of the week can be closed, as in 'mon closed'; dates go in hours.holidays, and for no "
                    "closing at all, write 'always'");
    if (times_may_follow || !isdigit((unsigned char)self->at[strspn(self->at, ": ")])) return true;
    size_t first = strcspn(start, ","), whole = (size_t)(self->at - start);
    if (first >= whole || memchr(start + first + 1, ',', whole - first - 1))
        return fail(self->why, FAILURE_BAD_REQUEST, "put a semicolon after the days that are closed");
    char *closed_days = memory_text_copy(start);
    closed_days[first] = '\0';
    take_days((const char *[]){closed_days}, days);
    free(closed_days);
    self->at = start + first;
    return true;
}

// "mon closed", "closed on mondays" or "daily except monday".
static bool read_closure(timetable *self, bool is_exception) {
    weekdays days = self->days;
    if (days && !has_times(self) && !is_exception)
        self->days = 0;
    else if (!read_closed_days(self, is_exception && !has_times(self), &days))
        return false;
    if (is_exception && self->days & ~days)
        self->days &= ~days;
    else if (is_exception && !self->days && has_times(self))
        self->days = EVERY_DAY & ~days;
    else if (has_times(self) && !end_rule(self))
        return false;
    else
        close_days(self, days);
    return true;
}

// Days after times are theirs if no comma parts them, or if no other times follow.
static bool read_days(timetable *self, weekdays days, bool after_comma) {
    bool is_last = !*self->at || *self->at == ';';
    bool claims_times = has_times(self) && !self->days && (!after_comma || is_last) &&
                        (is_last || !phrase_take((const char *[]){self->at}, "closed|off"));
    if (claims_times) {
        self->days = days;
        self->days_follow = true;
        return end_rule(self);
    }
    if (has_times(self) && !end_rule(self)) return false;
    self->days |= days;
    phrase_take(&self->at, "-");
    return true;
}

// "bank holiday mondays" are neither all holidays nor all Mondays, and "closed mon except holidays" opens only some.
static bool check_holidays_stand_alone(const timetable *self) {
    for (const char *word = self->at; *word; word += strcspn(word, " ,;("), word += *word != '\0') {
        const char *first = word, *second = word, *third = word;
        weekdays days = 0;
        bool qualifies = (phrase_take(&first, HOLIDAY_WORDS) && calendar_take_weekdays(&first, &days)) ||
                         (calendar_take_weekdays(&second, &days) && phrase_take(&second, HOLIDAY_WORDS));
        bool has_closure = phrase_take(&third, CLOSED_WORDS);
        if (!qualifies && calendar_take_weekdays(&third, &days) && (phrase_take(&third, "closed|off") || has_closure)) {
            phrase_take(&third, ",|(");
            qualifies = phrase_take(&third, "except on|except") && phrase_take(&third, HOLIDAY_WORDS);
        }
        if (qualifies)
            return fail(self->why, FAILURE_BAD_REQUEST,
                        "in '%.40s', holidays cannot depend on the day of the week; give them their own hours, as in "
                        "'holidays 10:00-14:00', and their dates in hours.holidays",
                        word);
    }
    return true;
}

static bool read_timetable(timetable *self) {
    for (bool after_comma = false, sound = true; sound;) {
        weekdays days = 0;
        bool is_exception = strncmp(self->at, "except", 6) == 0;
        if (!*self->at) return end_rule(self);
        if (phrase_take(&self->at, FILLER_WORDS)) continue;
        if (phrase_take(&self->at, ",|and|&|/|.")) {
            after_comma = true;
            continue;
        }
        if (phrase_take(&self->at, ";") || (*self->at == '|' && phrase_advance(&self->at, self->at + 1))) {
            sound = end_rule(self);
            self->overrides = true;
        } else if (phrase_take(&self->at, SCHOOL_HOLIDAY_WORDS)) {
            sound = fail(self->why, FAILURE_BAD_REQUEST,
                         "there is one kind of holiday: write 'holidays', and give their dates in hours.holidays");
        } else if (phrase_take(&self->at, CLOSED_WORDS)) {
            sound = read_closure(self, is_exception);
        } else {
            sound = take_days(&self->at, &days) ? read_days(self, days, after_comma) : read_times(self);
        }
        after_comma = false;
    }
    return false;
}

static bool read_text(timetable *self, const char *text, failure *why) {
    char *phrase = phrase_of(text);
    *self = (timetable){.at = phrase, .why = why};
    bool read = *phrase ? check_holidays_stand_alone(self) && read_timetable(self)
                        : add_opening(self, 0, SPAN_DAY) && end_rule(self);
    free(phrase);
    self->at = NULL;
    weekdays open = 0;
    for (int i = 0; i < self->count; i++) open |= self->all[i].days;
    return read && (open || fail(why, FAILURE_BAD_REQUEST, "it is never open; give some times, such as 09:00-18:00"));
}

bool hours_check(const char *text, failure *why) {
    timetable unused;
    return read_text(&unused, text, why);
}

static weekdays day_before(const struct tm *local, int days_ago, const char *holidays) {
    struct tm day = {.tm_year = local->tm_year, .tm_mon = local->tm_mon, .tm_mday = local->tm_mday - days_ago};
    timegm(&day);
    return holidays_include(holidays, &day) ? HOLIDAYS : 1 << (local->tm_wday + 7 - days_ago) % 7;
}

bool hours_open_on_holidays(const char *text) {
    timetable week;
    weekdays open = 0;
    if (!read_text(&week, text, NULL)) return false;
    for (int i = 0; i < week.count; i++) open |= week.all[i].days;
    return open & HOLIDAYS;
}

bool hours_are_open(const char *text, const char *holidays, const struct tm *local) {
    timetable week;
    if (!read_text(&week, text, NULL)) return true;
    int now = local->tm_hour * SPAN_HOUR + local->tm_min * SPAN_MINUTE + local->tm_sec;
    for (int days_ago = 0; days_ago < 2; days_ago++) {
        int since_midnight = now + days_ago * SPAN_DAY;
        weekdays day = day_before(local, days_ago, holidays);
        for (const opening *each = week.all; each < week.all + week.count; each++)
            if ((each->days & day) && since_midnight >= each->opens && since_midnight < each->closes) return true;
    }
    return false;
}

bool hours_are_meant(const char *text) {
    char *phrase = phrase_of(text);
    const char *at = phrase;
    weekdays days = 0;
    bool meant =
        isdigit((unsigned char)*at) || phrase_take(&at, CLOSED_WORDS "|" SCHOOL_HOLIDAY_WORDS) || take_days(&at, &days);
    free(phrase);
    return meant;
}
