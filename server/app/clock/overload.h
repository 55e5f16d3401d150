// Judges from readings, one a second, whether the machine keeps up.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// A state that changes only once the evidence has pointed the other way for some readings in a row.
typedef struct {
    bool on;
    uint32_t contrary_readings;
} steady_flag;

// Returns whether it changed.
bool steady_flag_read(steady_flag *self, bool reading, uint32_t patience);

// Decides when `auto` detail is tiered. What full detail would cost cannot be measured while tiered, so a return
// to it is a trial. None is made that looks sure to fail, and each that fails makes the next wait longer.
typedef struct {
    steady_flag tiered;
    uint32_t seconds; // since that last changed
    uint32_t failed_trials;
    bool has_tried;
    double hopeless_load;  // of full detail, if it never kept up before it was given up; else 0
    double promising_load; // while tiered: at this, full detail should just keep up
} overload;

// Call it once a second. `load` is the share of a tick's period that a tick takes, and `behind` says that ticks
// were lost.
void overload_read(overload *self, double load, bool behind);
