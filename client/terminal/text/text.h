// Measuring and formatting text for a terminal. Text from the server or a database is never trusted.
#pragma once

#include "common/buffer.h"

// Reads one character and moves past it. Control characters, direction overrides and bad UTF-8 read as U+FFFD.
int32_t text_next(const char **text);
// In terminal columns.
int text_character_width(int32_t character);
int text_width(const char *text);
// Appends `text` as text_next reads it, and leaves a NUL after it.
void text_append_safe(buffer *to, const char *text);

// Returned by value, so that `text_count(n).text` can be an argument.
typedef struct {
    char text[32];
} short_text;

// 1234567 as "1,234,567".
short_text text_count(int64_t count);
// The two largest units: "45s", "3m 20s", "2d 4h".
short_text text_duration(double seconds);
// The same, for a number of the world's ticks.
short_text text_ticks(int64_t ticks);
// "512 B", "1.2 kB", "34.0 MB".
short_text text_bytes(double bytes);
// A share of the day from midnight, as "14:30".
short_text text_time_of_day(double share);
// The season at a share of the year from the start of spring.
const char *text_season(double share);
