// What the tools that step a world flat out share: a progress bar, and stopping tidily on a signal.
#pragma once

#include "server/sim/sim.h"

typedef struct {
    double began, drawn; // seconds
    bool shows_progress;
} long_run;

// From now on, SIGINT and SIGTERM only make long_run_is_interrupted true.
void long_run_catch_signals(void);
bool long_run_is_interrupted(void);

long_run long_run_begin(void);
// Call after each tick, with the share that is done. Five times a second it redraws the bar, and returns true.
bool long_run_show(long_run *self, const sim_world *world, double share);
// Takes the bar away, and returns the seconds that the run took.
double long_run_end(const long_run *self);

// As 1:02:03.
const char *clock_text(double seconds, char text[32]);
