// What is done to an observed world as it runs.
#pragma once

#include "server/sim/sim.h"

enum { MOST_STEPS = 16 };

typedef struct {
    uint64_t tick;
    const char *key; // a setting's, or an act's
    float value;
} script_step;

typedef struct {
    script_step steps[MOST_STEPS];
    size_t count;
    uint64_t tick; // of the steps that are read next
} script;

extern const char script_usage[];

// Reads one KEY=VALUE, which it keeps. A setting before any `at` goes into the world's definition.
bool script_read(script *self, char *word, sim_world_def *def);
// Before each tick.
void script_follow(const script *self, sim_world *world);
