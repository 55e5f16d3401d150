// Finds out whether a device is faster than the processor, by letting them take turns at the world's own ticks. Both
// give the same bits, so the trial changes nothing but the time.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// A turn holds each of the tick's common periods a whole number of times.
enum { TRIAL_TURN_TICKS = 12, TRIAL_PAIRS = 5 };

// A zeroed one is about to begin.
typedef struct {
    uint32_t ticks;
    double turns[2 * (TRIAL_PAIRS + 1)]; // in seconds: the processor's, and then the device's. The first two warm up
    bool is_over, device_won;
    double processor_seconds, device_seconds; // of a tick, once it is over
} device_trial;

// Whether the next tick is the device's.
bool device_trial_wants_device(const device_trial *self);
// Counts a tick. Returns true if that ended the trial.
bool device_trial_add(device_trial *self, double seconds);
