// When an entry of the programme is due: "sat 11:00", "daily 11:00, 3pm", "2027-05-01 10:00", or "31 dec noon".
//
// A local time here is what the wall's clock shows, as seconds from its own 1970. It knows nothing of zones, so the
// hour that summer's end repeats is one hour in it.
#pragma once

#include "common/calendar.h"

#include <time.h>

enum { RECURRENCE_MOST_TIMES = 24 };

typedef struct {
    weekdays days;                    // 0 for a date
    calendar_date date;               // every year, if it has none
    int times[RECURRENCE_MOST_TIMES]; // seconds from midnight, rising
    int time_count;
} recurrence;

int64_t local_time_at(time_t moment);

// `now` is a local time, for "today" and "tomorrow".
bool recurrence_read(const char *text, int64_t now, recurrence *found, failure *why);
// As text that reads back the same on any day.
void recurrence_print(const recurrence *self, char *text, size_t size);
// The first local time after that one, or 0 if there is none.
int64_t recurrence_next(const recurrence *self, int64_t after);
