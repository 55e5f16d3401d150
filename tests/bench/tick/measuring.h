// Clocks, the yardstick, and the lines of the report.
#pragma once

#include "server/sim/world.h"

uint64_t cpu_ns(void); // of this thread
uint64_t wall_ns(void);

// Sorts the values.
double quantile(double *values, size_t count, double share);

// `arguments` ends with NULL. What it prints goes to `printed`, unless that is NULL. It must succeed.
void run_program(const char *const *arguments, char *printed, size_t size);

// Nanoseconds of processor time per fish per tick, from the yardstick's own script with its own defaults.
double run_yardstick(void);

// All in nanoseconds per living fish per tick.
typedef struct {
    double mean, median, p99, phases[SIM_PHASE_COUNT];
} timing;

// With no pool it is timed by its processor clock, like the yardstick; with one, even of one thread, by the wall.
timing time_ticks(sim_world *world, sim_engine engine, uint32_t ticks);
// The median, over many short alternating rounds, of one engine's time over another's.
double compare_engines(sim_world *world, sim_engine above, sim_engine below, uint32_t ticks);

typedef enum { NO_TARGET, UNDER, AT_MOST, AT_LEAST } bound;

void report(const char *what, double figure, bound kind, double target);
static inline void note(const char *what, double figure) { report(what, figure, NO_TARGET, 0); }
bool any_target_was_missed(void);

// Says why, and ends the program.
_Noreturn void give_up(const char *why);
