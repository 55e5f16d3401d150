// Numbers, lengths of time and dates, as the report's language writes them.
#pragma once

#include "client/terminal/report/wording.h"

#include <time.h>

const char *format_number(wording *words, double value, int decimals);
// A whole number in an object.
const char *format_count(wording *words, const json_t *object, const char *key);
const char *format_percent(wording *words, double share, int decimals);
// "3 min 20 s", or "41 h 5 min".
const char *format_duration(wording *words, double seconds);

// The wall clock's fields in a time such as "2027-03-01T09:00:00+01:00".
struct tm wall_time_of(const char *time);
// 0 for Monday.
int weekday_of(const char *time);

// "1 March 2027", "1 Mar", "Mar 2027", "09:00" and "1 March 2027, 09:00".
const char *format_date(wording *words, const char *time);
const char *format_short_date(wording *words, const char *time);
const char *format_month(wording *words, const char *time);
const char *format_clock(wording *words, const char *time);
const char *format_moment(wording *words, const char *time);
const char *format_weekday(wording *words, int weekday);
const char *format_short_weekday(wording *words, int weekday);
