#include "server/sim/saves/upgrades.h"

#include "common/memory.h"

// By the version that each step leads to. A released step never changes, and so it uses none of today's constants.
// NULL where the columns need no change: a new one starts as zero, and what can be derived is derived again.
static void (*const steps[])(column_set *) = {
    [1] = NULL,
};
_Static_assert(COUNT_OF(steps) == SIM_STATE_VERSION + 1, "each state version has its step");

void upgrades_run(column_set *columns, uint32_t saved_version) {
    for (uint32_t version = saved_version + 1; version <= SIM_STATE_VERSION; version++)
        if (steps[version]) steps[version](columns);
}
