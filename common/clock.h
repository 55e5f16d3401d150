// Steady time, which setting the wall clock does not move.
#pragma once

#include <time.h>

static inline double clock_read(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static inline double clock_seconds(void) { return clock_read(CLOCK_MONOTONIC); }

// The processor time that all of this process's threads have used.
static inline double clock_processor_seconds(void) { return clock_read(CLOCK_PROCESS_CPUTIME_ID); }

// The same for the calling thread alone. Unlike the wall clock, it leaves out the time that other programs took.
static inline double clock_thread_seconds(void) { return clock_read(CLOCK_THREAD_CPUTIME_ID); }
