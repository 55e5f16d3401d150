// Each rules version has pinned results, so that no change of behaviour passes unnoticed.
#include "tests/rig/scenarios.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    unsigned long state_version;
    scenario_hashes hashes;
} pin;

static pin read_pin(uint32_t rules, uint32_t scenario) {
    char path[4096], line[128], *rest;
    snprintf(path, sizeof path, "%s/rules-%u/hashes.txt", FIXTURES, rules);
    FILE *file = fopen(path, "r");
    cr_assert_not_null(file, "rules %u are not pinned: see docs/architecture.md", rules);
    pin found = {0};
    while (fgets(line, sizeof line, file)) {
        const char *name = strtok_r(line, " ", &rest);
        if (strcmp(name, "state") == 0) found.state_version = strtoul(rest, NULL, 10);
        if (strcmp(name, scenario_name(scenario)) != 0) continue;
        found.hashes.state = strtoull(rest, &rest, 16);
        found.hashes.animals = strtoull(rest, NULL, 16);
    }
    fclose(file);
    return found;
}

static void expect_pinned(uint32_t scenario, const char *kernel, uint32_t threads) {
    sim_engine engine = {.kernel = kernel, .pool = thread_pool_create(threads)};
    scenario_hashes got = scenario_run(scenario, &engine);
    thread_pool_destroy(engine.pool);
    pin pinned = read_pin(SIM_RULES_VERSION, scenario);
    cr_expect_eq(got.animals, pinned.hashes.animals, "%s (%s, %u threads) behaves differently: raise SIM_RULES_VERSION",
                 scenario_name(scenario), kernel, threads);
    if (pinned.state_version == SIM_STATE_VERSION)
        cr_expect_eq(got.state, pinned.hashes.state,
                     "%s (%s, %u threads) has another state: raise SIM_RULES_VERSION, or SIM_STATE_VERSION if only "
                     "its layout changed",
                     scenario_name(scenario), kernel, threads);
}

Test(pinned, every_scenario_gives_its_pinned_hashes) {
    for (uint32_t scenario = 0; scenario < SCENARIO_COUNT; scenario++) expect_pinned(scenario, "auto", 1);
}

// The first two scenarios span three blocks of rows, in full detail and in tiers.
Test(pinned, so_does_every_kernel_on_several_threads) {
    for (uint32_t i = 0; sim_available_kernel(i); i++)
        for (uint32_t scenario = 0; scenario < 2; scenario++) expect_pinned(scenario, sim_available_kernel(i), 2 + i);
}
