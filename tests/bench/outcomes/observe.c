// Runs one unattended world and prints what it shows, for report.py to judge.
#include "tests/bench/outcomes/observations.h"
#include "tests/bench/outcomes/script.h"
#include "tests/rig/world_copy.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { MINUTE = 60 * SIM_TICKS_PER_SECOND, PORTRAIT_TICKS = 10 * MINUTE };

// A long run is also a test that the world would open after a restart.
static bool reopens(const sim_world *world, failure *why) {
    sim_world *copy = world_copy(world, why);
    bool opened = copy != NULL;
    sim_destroy(copy);
    return opened;
}

static bool run(sim_world *world, const script *plan, uint64_t ticks, failure *why) {
    print_records(world);
    print_portraits(world);
    for (uint64_t tick = 1; tick <= ticks; tick++) {
        script_follow(plan, world);
        sim_step(world);
        print_records(world);
        if (tick % SIM_CENSUS_TICKS == 0) print_sample(world);
        // Just before a census, when a species' picture is at its oldest.
        if ((tick + 1) % PORTRAIT_TICKS != 0) continue;
        print_portraits(world);
        if (!reopens(world, why)) return false;
    }
    return true;
}

int main(int count, char **arguments) {
    sim_world_def def = sim_default_world_def();
    script plan = {0};
    bool understood = count >= 4;
    for (int i = 4; i < count; i++) understood &= script_read(&plan, arguments[i], &def);
    if (!understood) {
        fprintf(stderr, "usage: bench_observe FISH SEED MINUTES [WORD]...\n%s", script_usage);
        return 2;
    }
    def.fish = (uint32_t)strtoul(arguments[1], NULL, 10);
    def.seed = strtoull(arguments[2], NULL, 10);
    failure why;
    sim_world *world = sim_create(&def, &why);
    bool ran = world && run(world, &plan, strtoull(arguments[3], NULL, 10) * MINUTE, &why);
    if (!ran) fprintf(stderr, "bench_observe: %s\n", why.message);
    sim_destroy(world);
    return !ran;
}
