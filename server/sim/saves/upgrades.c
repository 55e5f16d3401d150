#include "server/sim/saves/upgrades.h"

#include "common/memory.h"

// Pellets are the only food that is known to have been dropped.
static void mark_dropped_food(column_set *columns) {
    enum { PELLETS = 3 };
    const sim_column *found = columns_find(columns, "food.kind");
    if (!found || found->type != SIM_COLUMN_U8 || found->width != 1) return;
    sim_column kinds = *found;
    uint8_t *dropped = columns_add(columns, "food.dropped", SIM_COLUMN_U8, &kinds);
    for (uint32_t row = 0; row < kinds.rows; row++)
        dropped[row] = ((const uint8_t *)kinds.data)[row * kinds.stride] == PELLETS;
}

static void to_version_2(column_set *columns) {
    columns_rename(columns, "hunt.pace", "hunt.haste");
    columns_rename(columns, "routes.version", "paths.version");
    columns_rename(columns, "routes.slices_done", "paths.slices_done");
    columns_rename(columns, "routes.in_use", "paths.in_use");
    columns_rename(columns, "routes.pending", "paths.pending");
    mark_dropped_food(columns);
}

// The kin map takes the place of the quadtree, and fills within a second.
static void to_version_3(column_set *columns) {
    static const char *const quadtree[] = {"quad.children",    "quad.leaf",     "cluster.position",
                                           "cluster.velocity", "cluster.speed", "cluster.count"};
    for (size_t i = 0; i < COUNT_OF(quadtree); i++) columns_remove(columns, quadtree[i]);
}

// The quotas, the clock and the countdown go. The further genes are derived.
static void to_version_4(column_set *columns) {
    static const char *const staging[] = {
        "lineage.room",        "lineage.parasites",         "lineage.hardiness",      "lineage.niche",
        "speciation.due_tick", "speciation.next_pick_tick", "speciation.picked_slot", "speciation.picked_brood"};
    for (size_t i = 0; i < COUNT_OF(staging); i++) columns_remove(columns, staging[i]);
}

// By the version that each step leads to. A released step never changes, and so it uses none of today's constants.
// NULL where the columns need no change: a new one starts as zero, and what can be derived is derived again.
static void (*const steps[])(column_set *) = {
    [2] = to_version_2,
    [3] = to_version_3,
    [4] = to_version_4,
};
_Static_assert(COUNT_OF(steps) == SIM_STATE_VERSION + 1, "each state version has its step");

void upgrades_run(column_set *columns, uint32_t saved_version) {
    for (uint32_t version = saved_version + 1; version <= SIM_STATE_VERSION; version++)
        if (steps[version]) steps[version](columns);
}
