#include "common/log.h"
#include "common/memory.h"
#include "common/random.h"
#include "common/span.h"
#include "server/app/programme/recurrence.h"
#include "server/app/world/hosted_world.h"

#include <criterion/criterion.h>
#include <ftw.h>
#include <stdlib.h>
#include <string.h>

static time_t utc(const char *text) {
    struct tm fields = {0};
    cr_assert(strptime(text, "%F %R", &fields));
    return timegm(&fields);
}

Test(programme, times_are_read_as_people_write_them) {
    static const char *const cases[][2] = {
        {"Sat 11:00", "sat 11:00"},
        {"every Saturday at 3 p.m.", "sat 15:00"},
        {"11:00 on Saturdays", "sat 11:00"},
        {"Tue\xe2\x80\x93Sun 15h, 11.00 and 11:00", "tue-sun 11:00,15:00"},
        {"daily except monday, 9:30", "tue-sun 09:30"},
        {"mon, wed & fri noon", "mon,wed,fri 12:00"},
        {"sat-mon 10:00:30", "mon,sat-sun 10:00:30"},
        {"every day 0900", "daily 09:00"},
        {"2027-05-01T10:00", "2027-05-01 10:00"},
        {"Sat, 1 May 2027 10am", "2027-05-01 10:00"},
        {"1.5.2027 10:00", "2027-05-01 10:00"},
        {"May 1st 10:00", "every 1 May 10:00"},
        {"1.5. 10:00", "every 1 May 10:00"},
        {"29 feb 10:00", "every 29 Feb 10:00"},
        {"tomorrow 11:00", "2027-01-01 11:00"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        for (int side = 0; side < 2; side++) {
            recurrence read;
            failure why = {0};
            char printed[PROGRAMME_TIMES_SIZE];
            cr_assert(recurrence_read(cases[i][side], utc("2026-12-31 12:00"), &read, &why), "%s: %s", cases[i][side],
                      why.message);
            recurrence_print(&read, printed, sizeof printed);
            cr_expect_str_eq(printed, cases[i][1]);
        }
    }
}

Test(programme, what_could_mean_two_things_is_refused) {
    static const char *const cases[][2] = {
        {"11:00", "no day"},
        {"sat", "no time"},
        {"sat 3:00", "morning or evening"},
        {"sat 11", "morning or evening"},
        {"sat 11:00 and 9:30, 2:30", "morning or evening"},
        {"daily every 2h", "list the times"},
        {"sat 8:30 and 9:30pm", "morning or evening"},
        {"fri 7pm and 9:30", "morning or evening"},
        {"13 and 14 Feb 2027 11:00", "a day or a time"},
        {"May 15 and 22, 11:00", "a day or a time"},
        {"24-26 dec 11:00", "a day or a time"},
        {"daily 14,15", "a day or a time"},
        {"1 May 10:00 2028", "a year or a time"},
        {"every year 1 May 2027 11:00", "no year"},
        {"yearly sat 11:00", "no year"},
        {"sat 24:00", "next day"},
        {"sat 11:00, sun 12:00", "one date or set of days"},
        {"sat 11:00-12:00", "cannot read"},
        {"sat 11:00 UTC", "cannot read"},
        {"01/05/2027 10:00", "day or its month"},
        {"2027-02-29 10:00", "calendar does not have"},
        {"sun 2027-05-01 10:00", "may differ"},
        {"sat except sat 10:00", "no day"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        failure why = {0};
        cr_expect_not(recurrence_read(cases[i][0], 0, &(recurrence){0}, &why), "%s", cases[i][0]);
        cr_expect(strstr(why.message, cases[i][1]), "%s: %s", cases[i][0], why.message);
    }
}

Test(programme, a_date_comes_once_and_a_leap_day_every_fourth_year) {
    recurrence once, leap;
    cr_assert(recurrence_read("2027-05-01 10:00", 0, &once, NULL) && recurrence_read("29 feb 10:00", 0, &leap, NULL));
    cr_assert_eq(recurrence_next(&once, utc("2027-05-01 09:59")), utc("2027-05-01 10:00"));
    cr_assert_eq(recurrence_next(&once, utc("2027-05-01 10:00")), 0);
    cr_assert_eq(recurrence_next(&leap, utc("2028-02-29 10:00")), utc("2032-02-29 10:00"));
}

static int remove_entry(const char *path, const struct stat *facts, int kind, struct FTW *walk) {
    (void)facts, (void)kind, (void)walk;
    return remove(path);
}

enum { ENTRIES = 6, DAYS = 4 };

// Lives through some days a few seconds at a time, with restarts and with the clock set back by up to six hours.
static void count_firings(const char *first_midnight, uint64_t seed, int counts[ENTRIES]) {
    static const char *const times[ENTRIES] = {"daily 00:00", "daily 01:59:59", "daily 02:00",
                                               "daily 02:15", "daily 02:59:30", "daily 03:00"};
    char folder[] = "/tmp/shoal-programme-XXXXXX";
    cr_assert(mkdtemp(folder));
    settings *chosen = settings_create();
    chosen->all[SETTING_FISH].value.number = SIM_MIN_FISH;
    chosen->all[SETTING_THREADS].value.number = 1;
    hosted_world sea;
    cr_assert(hosted_world_open(&sea, chosen, &(hosted_world_def){.folder = folder}, NULL));
    struct tm local = {.tm_isdst = -1};
    strptime(first_midnight, "%F", &local);
    time_t start = mktime(&local) - SPAN_HOUR, now = start, end = start + (time_t)DAYS * SPAN_DAY - 4 * SPAN_HOUR;
    for (int i = 0; i < ENTRIES; i++) json_decref(programme_add(sea.programme, times[i], "pause", now, NULL));
    random_stream dice = {seed};
    for (int setbacks = 0; now < end; now += 1 + random_below(&dice, 50)) {
        uint32_t id = 0;
        for (json_t *due = NULL; (due = programme_take_due(sea.programme, now, &id)); json_decref(due))
            counts[id - 1]++;
        if (!id || setbacks == 3 || !random_chance(&dice, 0.2f)) continue;
        setbacks++;
        cr_assert(hosted_world_close(&sea, NULL) &&
                  hosted_world_open(&sea, chosen, &(hosted_world_def){.folder = folder}, NULL));
        now -= random_below(&dice, 6 * SPAN_HOUR);
    }
    hosted_world_close(&sea, NULL);
    free(chosen);
    nftw(folder, remove_entry, 8, FTW_DEPTH);
}

Test(programme, each_time_fires_once_a_day_whatever_the_zone_and_the_clock_do) {
    static const char *const changes[][2] = {
        {"Europe/Berlin", "2027-03-27"},       {"Europe/Berlin", "2027-10-30"},
        {"Australia/Lord_Howe", "2027-04-03"}, {"Australia/Lord_Howe", "2027-10-02"},
        {"America/Santiago", "2027-09-04"},    {"America/Santiago", "2027-04-03"},
    };
    log_set_level(LOG_LEVEL_WARNING);
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        setenv("TZ", changes[i][0], true);
        tzset();
        int counts[ENTRIES] = {0};
        count_firings(changes[i][1], i + 1, counts);
        for (int entry = 0; entry < ENTRIES; entry++)
            cr_expect_eq(counts[entry], DAYS, "%s from %s: entry %d fired %d times", changes[i][0], changes[i][1],
                         entry + 1, counts[entry]);
    }
}
