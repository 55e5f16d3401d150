// When ticks are due. Times are passed in, as seconds on a steady clock.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// A late clock makes up this much at most. The rest of the delay is lost, so a suspend causes no burst.
#define TICK_CATCH_UP_SECONDS 0.07

typedef struct {
    double ticks_per_second; // asked for; 0 stops it
    double origin;           // deadlines count from here, so that rounding never adds up
    uint64_t ticks;          // since the origin
} tick_deadlines;

void tick_deadlines_set_rate(tick_deadlines *self, double ticks_per_second, double now);
// Returns whether a tick is due, and if so counts it as done.
bool tick_deadlines_take_tick(tick_deadlines *self, double now);
// Infinite when stopped, and negative when late.
double tick_deadlines_seconds_to_next(const tick_deadlines *self, double now);
