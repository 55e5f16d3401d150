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
} tick_timings;

void tick_timings_add(tick_timings *self, double seconds, const uint64_t phase_ns[SIM_PHASE_COUNT]);
// Weighs what it holds by `share`, so that newer ticks count for more.
void tick_timings_fade(tick_timings *self, double share);
// In seconds, within 1%.
double tick_timings_quantile(const tick_timings *self, double quantile);
// Adds `tick_ms` and `phase_ms` to a report.
void tick_timings_describe(const tick_timings *self, json_t *report);
