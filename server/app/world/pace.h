// When ticks are due, and whether the machine keeps up. Times are passed in, as seconds on a steady clock.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// A late clock makes up this much at most. The rest of the delay is lost, so a suspend causes no burst.
#define PACE_CATCH_UP_SECONDS 0.07

typedef struct {
    double ticks_per_second; // asked for; 0 stops it
    double origin;           // deadlines count from here, so that rounding never adds up
    uint64_t ticks;          // since the origin
} pace;

void pace_set_rate(pace *self, double ticks_per_second, double now);
// Returns whether a tick is due, and if so counts it as done.
bool pace_take_tick(pace *self, double now);
// Infinite when stopped, and negative when late.
double pace_seconds_to_next(const pace *self, double now);

// A state that changes only once the evidence has pointed the other way for some readings in a row.
typedef struct {
    bool on;
    uint32_t contrary_readings;
} steady_flag;

// Returns whether it changed.
bool steady_flag_read(steady_flag *self, bool reading, uint32_t patience);

// Decides when `auto` detail is tiered. What full detail would cost cannot be measured from the tiers, so a return
// to it is a trial. None is made that looks sure to fail, and each that fails makes the next wait longer.
typedef struct {
    steady_flag tiered;
    uint32_t seconds; // since that last changed
    uint32_t failed_trials;
    bool has_tried;
    double hopeless_load;  // of full detail, if it never kept up before it was given up; else 0
    double promising_load; // of the tiers: at this, full detail should just keep up
} overload;

// Call it once a second. `load` is the share of a tick's period that a tick takes, and `behind` says that ticks
// were lost.
void overload_read(overload *self, double load, bool behind);
