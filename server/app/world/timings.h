// How long ticks take, in constant memory.
#pragma once

#include "common/clock.h"
#include "server/sim/sim.h"

#include <jansson.h>

enum { TIMINGS_BUCKETS = 2048 };

// A zeroed one is empty.
typedef struct {
    double buckets[TIMINGS_BUCKETS]; // each 1% wider than the last, from a microsecond
    double ticks, seconds;
    double phase_seconds[SIM_PHASE_COUNT];
} timings;

void timings_add(timings *self, double seconds, const uint64_t phase_ns[SIM_PHASE_COUNT]);
// Weighs what it holds by `share`, so that newer ticks count for more.
void timings_fade(timings *self, double share);
// In seconds, within 1%.
double timings_quantile(const timings *self, double quantile);
// Adds `tick_ms` and `phase_ms` to a report.
void timings_describe(const timings *self, json_t *report);
