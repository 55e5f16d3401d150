// One thread against the yardstick, and the kernels against each other.
#include "tests/bench/tick/measuring.h"
#include "tests/bench/tick/parts.h"

#include <stdio.h>
#include <string.h>

enum { ROUNDS = 7, TICKS = 384 };

// Rounds alternate, so that a slow spell of the machine falls on both.
static void compare_with_yardstick(sim_world *world) {
    double yardsticks[ROUNDS], ticks[ROUNDS], ratios[ROUNDS], phases[SIM_PHASE_COUNT] = {0};
    for (int round = 0; round < ROUNDS; round++) {
        yardsticks[round] = run_yardstick();
        timing tuned = time_ticks(world, (sim_engine){0}, TICKS);
        ticks[round] = tuned.mean;
        ratios[round] = tuned.mean / yardsticks[round];
        for (int phase = 0; phase < SIM_PHASE_COUNT; phase++) phases[phase] += tuned.phases[phase] / ROUNDS;
    }
    printf("ns per fish per tick: yardstick %.1f, Shoal %.1f\nby phase:", quantile(yardsticks, ROUNDS, 0.5),
           quantile(ticks, ROUNDS, 0.5));
    for (int phase = 0; phase < SIM_PHASE_COUNT; phase++) printf(" %s %.1f", sim_phase_names[phase], phases[phase]);
    puts("");
    report("one thread / yardstick", quantile(ratios, ROUNDS, 0.5), AT_MOST, 1.15);
}

static void compare_kernels(sim_world *world) {
    const char *best = sim_available_kernel(0);
    if (strcmp(best, "avx512") != 0) puts("avx2 / avx512 cannot be measured on this processor");
    for (uint32_t i = 1; sim_available_kernel(i); i++) {
        const char *name = sim_available_kernel(i);
        char what[64];
        snprintf(what, sizeof what, "%s / %s", name, best);
        bool is_scalar = strcmp(name, "scalar") == 0;
        double ratio = compare_engines(world, (sim_engine){.kernel = name}, (sim_engine){0}, is_scalar ? 3 : 24);
        if (is_scalar)
            report(what, ratio, AT_LEAST, 4);
        else
            report(what, ratio, strcmp(name, "avx2") == 0 ? AT_MOST : NO_TARGET, 1.5);
    }
}

void measure_one_thread(sim_world *world) {
    compare_with_yardstick(world);
    compare_kernels(world);
}

void measure_crush(sim_world *world) {
    double ordinary = time_ticks(world, (sim_engine){0}, 60).mean, worst = 0;
    vec2 point = scenery_open_water_near(&world->scenery, vec2_scale(world->size, 0.5f), true);
    for (uint32_t row = 0; row < world->animals.count.rows; row++) animal_set_position(&world->animals, row, point);
    for (int stretch = 0; stretch < 25; stretch++) worst = fmax(worst, time_ticks(world, (sim_engine){0}, 12).mean);
    report("all on one point, worst 12 ticks / ordinary", worst / ordinary, UNDER, 4);
}
