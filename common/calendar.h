// Days of the week, times of day and dates, taken from a phrase. Opening hours and moments are made of these.
#pragma once

#include "common/failure.h"

#include <stdint.h>

// A bit for each day, from Sunday as in struct tm.
typedef uint8_t weekdays;
enum { EVERY_DAY = 0x7f };

// "mo", "Mon.", "tues", "Thursdays". Gives a tm_wday.
bool calendar_take_weekday(const char **at, int *day);
// "tue-fri", "mon, wed and fri", "saturday to monday", "weekends", "daily".
bool calendar_take_weekdays(const char **at, weekdays *days);

typedef enum {
    TIME_BARE_HOUR,   // "9"
    TIME_EITHER_HALF, // "9:30", which a speaker of English may mean for the evening
    TIME_24_HOUR,     // "09:30", "17:00", "9h30", "0930"
    TIME_12_HOUR,     // "9:30 pm", "noon"
} time_form;

typedef struct {
    int seconds; // from midnight, up to 24:00
    time_form form;
} time_of_day;

bool calendar_take_time(const char **at, time_of_day *found);

typedef struct {
    int year;       // 0 where none was written
    int month, day; // from 1
    bool iso;       // written as 2026-03-01
    bool ambiguous; // written as 01/03/2026, which is two dates
} calendar_date;

// "2026-03-01", "1 March 2026", "Mar 1st", "1.3.2026", "25/12/2026". It may be a day that its month lacks.
bool calendar_take_date(const char **at, calendar_date *found);
// Also "24.12.", whose last dot shows that it is no time of day.
bool calendar_take_date_loosely(const char **at, calendar_date *found);
bool calendar_has_date(int year, int month, int day);
// Refuses one that is ambiguous or does not exist, and quotes `text`.
bool calendar_check_date(calendar_date date, const char *text, failure *why);
