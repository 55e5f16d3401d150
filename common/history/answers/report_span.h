// The span of a report, in whole hours of the local clock, and the periods of its charts.
#pragma once

#include "common/history/inquiry.h"

#include <time.h>

typedef struct {
    int64_t from, end;          // Unix times; `end` is just after it
    inquiry_period period;      // the same, but an end that was given as a tick stays one
    int64_t from_tick, to_tick; // of its first record and its last
    const char *step;           // "hour", "day", "week" or "month"
    // The periods cover the days of the span that the history reaches. Each lasts from its edge to the next.
    int64_t *edges;
    size_t period_count;
} report_span;

// Reads `from` and `to`. Unless it refuses them, the caller frees `edges`.
bool report_span_read(inquiry *ask, report_span *self);

struct tm local_fields(int64_t unix_time);
// "2027-03-01T09:00:00+01:00".
json_t *local_time_json(int64_t unix_time);
// "Europe/Paris", or its abbreviation at that time if the system gives it no name.
json_t *local_zone_json(int64_t unix_time);
