#include "common/history/moment.h"
#include "common/memory.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// A Monday, 10:30 in Paris, on the day after its clocks went forward.
enum { NOW = 1774859400 }; // 2026-03-30T08:30:00Z

static void be_in_paris(void) { setenv("TZ", "CET-1CEST,M3.5.0,M10.5.0/3", true); }

TestSuite(moment, .init = be_in_paris);

// The time in UTC, or the refusal.
static const char *time_of(const char *text, moment_context context) {
    static failure result;
    history_moment found;
    context.now = NOW;
    if (moment_read(text, context, &found, &result))
        snprintf(result.message, sizeof result.message, "%s",
                 found.form == MOMENT_TICK ? "a tick" : utc_text_of(found.value).text);
    return result.message;
}

Test(moment, ticks_are_read_as_they_are_printed) {
    const char *const ticks[] = {"216000", "tick 216,000", "216,000", "2.16e5", "216000.5"};
    history_moment found;
    for (size_t i = 0; i < COUNT_OF(ticks); i++) {
        cr_assert(moment_read(ticks[i], (moment_context){0}, &found, NULL), "%s", ticks[i]);
        cr_assert(found.form == MOMENT_TICK && found.value == 216000, "%s", ticks[i]);
    }
}

Test(moment, everyday_times_are_read) {
    static const char *const cases[][2] = {
        {"now", "2026-03-30T08:30:00Z"},
        {"1h30m", "2026-03-30T07:00:00Z"},
        {"-1h 30m", "2026-03-30T07:00:00Z"},
        {"2 Hours ago", "2026-03-30T06:30:00Z"},
        {"last hour", "2026-03-30T07:30:00Z"},
        {"the past 3 days", "2026-03-27T08:30:00Z"},
        {"a month ago", "2026-02-28T08:30:00Z"},
        {"99999d", "1970-01-01T00:00:00Z"},
        {"2026-03-01", "2026-03-01T00:00:00Z"},
        {"2026-03-01 09:30", "2026-03-01T09:30:00Z"},
        {"2026-03-01 09:30 UTC", "2026-03-01T09:30:00Z"},
        {"2026-03-01T09:30:05.250Z", "2026-03-01T09:30:05Z"},
        {"2026-03-01T10:30:00+01:00", "2026-03-01T09:30:00Z"},
        {"2026-03-01T04:30-0500", "2026-03-01T09:30:00Z"},
        {"2026-03-01 10:30 local", "2026-03-01T09:30:00Z"},
        {"1 Mar 2026 10:30", "2026-03-01T09:30:00Z"},
        {"1 Mar 2026 10:30 CET", "2026-03-01T09:30:00Z"},
        {"March 1st, 2026 at 10:30 AM", "2026-03-01T09:30:00Z"},
        {"Sun Mar  1 09:30:00 UTC 2026", "2026-03-01T09:30:00Z"},
        {"Sun, 01 Mar 2026 10:30:00 +0100", "2026-03-01T09:30:00Z"},
        {"1.3.2026 10:30", "2026-03-01T09:30:00Z"},
        {"25/12/2025", "2025-12-24T23:00:00Z"},
        {"12/25/2025", "2025-12-24T23:00:00Z"},
        {"25 dec", "2025-12-24T23:00:00Z"},
        {"@1772357400", "2026-03-01T09:30:00Z"},
        {"today", "2026-03-29T22:00:00Z"},
        {"Yesterday", "2026-03-28T23:00:00Z"},
        {"yesterday at 3pm", "2026-03-29T13:00:00Z"},
        {"10:00", "2026-03-30T08:00:00Z"},
        {"10.00", "2026-03-30T08:00:00Z"},
        {"22:00", "2026-03-29T20:00:00Z"},
        {"noon", "2026-03-29T10:00:00Z"},
        {"monday", "2026-03-29T22:00:00Z"},
        {"last monday", "2026-03-22T23:00:00Z"},
        {"sat 11:00", "2026-03-28T10:00:00Z"},
        {"this month", "2026-02-28T23:00:00Z"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        cr_expect_str_eq(time_of(cases[i][0], (moment_context){0}), cases[i][1], "%s gave %s", cases[i][0],
                         time_of(cases[i][0], (moment_context){0}));
}

Test(moment, a_span_ends_with_its_day_and_after_its_start) {
    cr_expect_str_eq(time_of("yesterday", (moment_context){.is_end = true}), "2026-03-29T21:59:59Z");
    cr_expect_str_eq(time_of("2026-03-29", (moment_context){.is_end = true}), "2026-03-29T00:00:00Z");
    moment_context since_ten = {.is_end = true, .start = &(history_moment){MOMENT_LOCAL, NOW - 1800}};
    cr_expect_str_eq(time_of("18:00", since_ten), "2026-03-30T16:00:00Z");
    cr_expect_str_eq(time_of("friday", since_ten), "2026-04-03T21:59:59Z");
    cr_expect_str_eq(time_of("30 april", since_ten), "2026-04-30T21:59:59Z");
    cr_expect_str_eq(time_of("1 march", since_ten), "2026-03-01T22:59:59Z", "a slip, which its caller refuses");
}

Test(moment, refusals_name_the_cause) {
    static const char *const cases[][2] = {
        {"", "not a time"},          {"nan", "not a time"},         {"2026-03-01T25:00", "not a time"},
        {"01-03-26", "not a time"},  {"2026-03-01x", "not a time"}, {"10:00 PST", "not a time"},
        {"21,60", "not a time"},     {"2026-02-30", "calendar"},    {"01/03/2026", "day or its month first"},
        {"3M", "minutes or months"}, {"10h30", "an age or a time"}, {"2026-03", "not a time"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *said = time_of(cases[i][0], (moment_context){0});
        cr_expect(strstr(said, cases[i][1]), "%s gave %s", cases[i][0], said);
    }
    setenv("TZ", "Europe/Pariss", true);
    cr_expect(strstr(time_of("yesterday", (moment_context){0}), "TZ is 'Europe/Pariss'"));
}
