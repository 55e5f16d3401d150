#include "common/memory.h"
#include "server/app/settings/holidays.h"
#include "server/app/settings/hours.h"

#include <criterion/criterion.h>
#include <string.h>

enum { SUN, MON, TUE, WED, THU, FRI, SAT };

static bool is_open(const char *hours, int day, int hour, int minute) {
    cr_assert(hours_check(hours, NULL), "%s", hours);
    return hours_are_open(hours, "", &(struct tm){.tm_wday = day, .tm_hour = hour, .tm_min = minute});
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

static void expect_same_week(const char *written, const char *clean) {
    failure why;
    cr_assert(hours_check(clean, NULL));
    cr_expect(hours_check(written, &why), "%s: %s", written, why.message);
    int differences = 0;
    for (int minute = 0; minute < 7 * 24 * 60; minute += 30) {
        struct tm when = {.tm_wday = minute / (24 * 60), .tm_hour = minute / 60 % 24, .tm_min = minute % 60};
        differences += hours_are_open(written, "", &when) != hours_are_open(clean, "", &when);
    }
    cr_expect_eq(differences, 0, "'%s' is not '%s'", written, clean);
}

Test(hours, are_read_as_maps_and_museums_write_them) {
    static const char *const cases[][2] = {
        {"always", ""},
        {"24/7", ""},
        {"Open 24 hours", ""},
        {"tue-fri 09:00-18:00; sat-sun 10:00-20:00", "tue-fri 09:00-18:00, sat-sun 10:00-20:00"},
        {"mon 08:00-10:00, 11:00-17:00", "mon 08:00-10:00, mon 11:00-17:00"},
        {"mon,wed,fri 09:00-18:00", "mon 09:00-18:00, wed 09:00-18:00, fri 09:00-18:00"},
        {"Mo-Fr 08:00-12:00,13:00-17:30; Sa 08:00-12:00; Su off", "mon-sat 08:00-12:00, mon-fri 13:00-17:30"},
        {"Mo-Su 10:00-18:00; Th 10:00-14:00; Mo off", "tue-wed 10:00-18:00, thu 10:00-14:00, fri-sun 10:00-18:00"},
        {"mon-fri 09:00-12:00; mon-fri 14:00-18:00", "mon-fri 09:00-12:00, mon-fri 14:00-18:00"},
        {"09:00-18:00, sat 12:00-20:00", "sun-fri 09:00-18:00, sat 09:00-20:00"},
        {"Tuesday – Sunday: 10\u202fAM – 5:30\u202fPM", "tue-sun 10:00-17:30"},
        {"Monday: Closed\nTuesday: 1:00 – 5:00 PM\nWednesday: Open 24 hours", "tue 13:00-17:00, wed 00:00-24:00"},
        {"Open daily, 10.00–17.30", "10:00-17:30"},
        {"Tues. to Sat. from 10 a.m. to 5 p.m.", "tue-sat 10:00-17:00"},
        {"Daily 10–6pm (closed Mondays)", "tue-sun 10:00-18:00"},
        {"every day except Monday 10am-5", "tue-sun 10:00-17:00"},
        {"closed mon, tue-sun 10-18", "tue-sun 10:00-18:00"},
        {"Closed Wed. Mon-Sat 10h-18h30", "mon-tue 10:00-18:30, thu-sat 10:00-18:30"},
        {"10am-5pm weekdays, noon-midnight Sat & Sun", "mon-fri 10:00-17:00, sat-sun 12:00-24:00"},
        {"10am-5pm, Tue-Sun", "tue-sun 10:00-17:00"},
        {"Fri 6pm–2am | weekends 0900-1700", "fri 18:00-02:00, sat-sun 09:00-17:00"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) expect_same_week(cases[i][0], cases[i][1]);
}

Test(hours, spans_may_come_in_any_order_that_has_one_meaning) {
    expect_same_week("14:00-18:00, 10:00-12:00", "10:00-12:00, 14:00-18:00");
    expect_same_week("20:00-23:00, 1:00-5:00", "01:00-05:00, 20:00-23:00");
    expect_same_week("sat 10:00-20:00, 09:00-18:00", "sun-fri 09:00-18:00, sat 09:00-20:00");
    expect_same_week("fri 17:00-01:00, 09:00-18:00, 19:00-20:00", "09:00-18:00, 19:00-20:00, fri 17:00-01:00");
}

Test(hours, what_could_be_misread_is_refused_with_the_cause) {
    static const char *const cases[][2] = {
        {"9-5", "morning or evening"},
        {"9:00-5:00", "morning or evening"},
        {"09:00-10:00 pm", "morning or evening"},
        {"9:00-12:00, 1:00-5:00", "morning or evening"},
        {"2pm-4pm, 6:00-8:00", "morning or evening"},
        {"fri 18:00-22:00, 09:00-17:00", "or for every day"},
        {"10-midnight", "morning or evening"},
        {"09:00", "cannot read '09:00'"},
        {"09:60-10:00", "cannot read"},
        {"09:00-24:01", "cannot read"},
        {"9:0-10:00", "cannot read"},
        {"Apr-Sep 09:00-18:00", "cannot read 'apr"},
        {"mon", "no hours"},
        {"09:00-09:00", "ends as it starts"},
        {"off", "write 'always'"},
        {"closed mondays", "never open"},
        {"Mo-Fr 09:00-18:00; 12:00-13:00 off", "only days"},
        {"closed mon, tue, wed 10:00-17:00", "semicolon"},
        {"Mo-Fr 09:00-12:00; We 14:00-18:00", "add to a day's earlier hours or replace"},
        {"Mo-Fr 09:00-18:00; SH off", "holidays"},
        {"tue-sun 10:00-18:00, bank holiday mondays 10:00-14:00", "day of the week"},
        {"Tu-Su 10:00-18:00; Mo PH 10:00-14:00", "day of the week"},
        {"daily 10:00-18:00, closed mondays except holidays", "day of the week"},
        {"daily 10:00-18:00; Mo off (except on public holidays)", "day of the week"},
        {"daily 10:00-18:00; 25 dec closed", "hours.holidays"},
        {"10am-5pm tue-fri, 11am-4pm", "no days"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        failure why = {0};
        cr_expect_not(hours_check(cases[i][0], &why), "%s", cases[i][0]);
        cr_expect(strstr(why.message, cases[i][1]), "%s: %s", cases[i][0], why.message);
    }
}

static bool is_open_on(const char *hours, const char *holidays, const char *time) {
    failure why = {0};
    cr_assert(hours_check(hours, &why) && holidays_check(holidays, &why), "%s; %s: %s", hours, holidays, why.message);
    struct tm local = {0};
    strptime(time, "%F %R", &local);
    return hours_are_open(hours, holidays, &local);
}

Test(hours, a_holiday_is_closed_unless_the_hours_name_holidays) {
    static const char *const closed[] = {"", "daily 9:00-18:00", "Mo-Su 09:00-18:00; PH off",
                                         "9am-6pm, closed on Mondays and public holidays",
                                         "daily except holidays 09:00-18:00"};
    for (size_t i = 0; i < COUNT_OF(closed); i++) {
        cr_expect(is_open_on(closed[i], "24 dec", "2027-12-23 12:00"), "%s", closed[i]);
        cr_expect_not(is_open_on(closed[i], "24 dec", "2027-12-24 12:00"), "%s", closed[i]);
    }
    static const char *const short_day[] = {"Mo-Su 09:00-18:00; PH 10:00-14:00",
                                            "mon-sat 09:00-18:00, sun and holidays 10am-2pm"};
    for (size_t i = 0; i < COUNT_OF(short_day); i++) {
        cr_expect(is_open_on(short_day[i], "24 dec", "2027-12-24 13:00"), "%s", short_day[i]);
        cr_expect_not(is_open_on(short_day[i], "24 dec", "2027-12-24 15:00"), "%s", short_day[i]);
        cr_expect(is_open_on(short_day[i], "24 dec", "2027-12-23 15:00"), "%s", short_day[i]);
    }
    cr_expect(is_open_on("18:00-02:00", "1 jan", "2028-01-01 01:00"), "the night belongs to the day before");
    cr_expect_not(is_open_on("18:00-02:00", "31 dec", "2028-01-01 01:00"));
}

Test(hours, holidays_are_read_as_people_write_them) {
    static const struct {
        const char *text, *first, *last, *before, *after;
    } cases[] = {
        {"24-26 dec", "2027-12-24", "2030-12-26", "2027-12-23", "2027-12-27"},
        {"Dec 24\xe2\x80\x93"
         "26",
         "2027-12-24", "2027-12-26", "2027-12-23", "2027-12-27"},
        {"24.-26.12.", "2027-12-24", "2027-12-26", "2027-12-23", "2027-12-27"},
        {"24.12., 25.12. and December 26th", "2027-12-24", "2027-12-26", "2027-12-23", "2027-12-27"},
        {"31 Dec - 2 Jan", "2027-12-31", "2028-01-02", "2027-12-30", "2028-01-03"},
        {"31 Dec to 2 Jan 2028", "2027-12-31", "2028-01-02", "2027-01-01", "2028-12-31"},
        {"1 jan, 2027-03-26", "2029-01-01", "2027-03-26", "2028-03-26", "2027-01-02"},
        {"2027-07-01 - 2027-07-14", "2027-07-01", "2027-07-14", "2027-06-30", "2028-07-02"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        cr_expect_not(is_open_on("", cases[i].text, cases[i].first) || is_open_on("", cases[i].text, cases[i].last),
                      "%s", cases[i].text);
        cr_expect(is_open_on("", cases[i].text, cases[i].before) && is_open_on("", cases[i].text, cases[i].after), "%s",
                  cases[i].text);
    }
    static const char *const refused[] = {
        "easter",     "01/05/2027", "30 feb",        "26-24 dec", "26 dec - 24 dec", "2027-07-14 to 2027-07-01",
        "24, 25 dec", "24/12",      "2027-07-01 to", "01-Jan-27", "1 jan-27"};
    for (size_t i = 0; i < COUNT_OF(refused); i++) cr_expect_not(holidays_check(refused[i], NULL), "%s", refused[i]);
}
