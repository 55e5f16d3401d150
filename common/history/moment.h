// Points in a world's past, as the database writes them and as people type them.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// 2026-03-01T09:30:00Z, which sorts as time does.
typedef struct {
    char text[32];
} utc_text;

utc_text utc_text_of(int64_t unix_time);

typedef struct {
    bool is_tick; // else `value` is a Unix time
    int64_t value;
} history_moment;

// Takes a tick, an age such as 24h, "now", or an ISO 8601 date or time, which is UTC unless it has an offset.
bool moment_parse(const char *text, int64_t unix_now, history_moment *parsed);
