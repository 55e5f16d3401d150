#include "common/memory.h"
#include "server/app/settings/hours.h"

#include <criterion/criterion.h>

enum { SUN, MON, TUE, WED, THU, FRI, SAT };

static bool is_open(const char *hours, int day, int hour, int minute) {
    cr_assert(hours_check(hours, NULL), "%s", hours);
    return hours_are_open(hours, &(struct tm){.tm_wday = day, .tm_hour = hour, .tm_min = minute});
}

Test(hours, a_span_holds_its_first_minute_and_not_its_last) {
    cr_assert_not(is_open("9:30-18:00", MON, 9, 29));
    cr_assert(is_open("9:30-18:00", MON, 9, 30));
    cr_assert(is_open("9:30 - 18:00", SUN, 17, 59));
    cr_assert_not(is_open("9:30-18:00", MON, 18, 0));
    cr_assert(is_open("00:00-24:00", SAT, 23, 59));
    cr_assert(is_open("", WED, 3, 0));
}

Test(hours, days_may_wrap_round_the_week_and_spans_round_midnight) {
    const char *hours = "Tuesday-thu 09:00-17:00, fri-sun 18:00-01:00";
    cr_assert_not(is_open(hours, MON, 12, 0));
    cr_assert(is_open(hours, THU, 12, 0));
    cr_assert_not(is_open(hours, FRI, 0, 30));
    cr_assert(is_open(hours, SUN, 23, 0));
    cr_assert(is_open(hours, MON, 0, 30));
    cr_assert_not(is_open(hours, MON, 1, 0));
}

Test(hours, nonsense_is_refused) {
    const char *wrong[] = {"9-5", "09:00",       "09:60-10:00", "09:00-24:01",   "mo 09:00-10:00",
                           "mon", "09:00-09:00", "9:0-10:00",   "09:00-10:00 pm"};
    for (size_t i = 0; i < COUNT_OF(wrong); i++) cr_assert_not(hours_check(wrong[i], NULL), "%s", wrong[i]);
}
