// Times throwaway worlds, each sized from the last, until one fills the share of a tick's period that is safe.
#include "server/app/reports/json_values.h"
#include "server/app/tools/tools.h"
#include "server/app/world/hosted_world.h"

enum { FIRST_GUESS = 20000, MOST_TRIALS = 4, SETTLING_TICKS = 300, TIMED_TICKS = 180 };

// The rest is for viewers, saving, and the times when the population stands above its start.
#define SAFE_SECONDS (0.65 / SIM_TICKS_PER_SECOND)

static bool time_world(settings *chosen, double fish, json_t *trial, failure *why) {
    hosted_world hosted;
    chosen->all[SETTING_FISH].value.number = fish;
    if (!hosted_world_open(&hosted, chosen, &(hosted_world_def){0}, why)) return false;
    for (int tick = 0; tick < SETTLING_TICKS; tick++) hosted_world_step(&hosted);
    hosted.timings = (tick_timings){0};
    for (int tick = 0; tick < TIMED_TICKS; tick++) hosted_world_step(&hosted);
    json_add_whole(trial, "fish", (uint64_t)fish);
    json_add_number(trial, "tick_ms", 1e3 * hosted.timings.seconds / hosted.timings.ticks);
    json_add_text(trial, "kernel", sim_kernel_name(hosted.world));
    json_add_whole(trial, "threads", thread_pool_size(hosted.pool));
    return hosted_world_close(&hosted, why);
}

// Rounded down to two figures, which is all that the measurement supports.
static double fish_that_fit(double fish, double tick_ms) {
    double exact = fmin(fmax(fish * SAFE_SECONDS * 1e3 / tick_ms, SIM_MIN_FISH), SIM_MAX_FISH);
    double step = pow(10, floor(log10(exact)) - 1);
    return floor(exact / step) * step;
}

bool tool_capacity(const invocation *call, failure *why) {
    json_t *report = json_object(), *trials = json_add_array(report, "trials");
    double fish = FIRST_GUESS, tried = 0;
    while (json_array_size(trials) < MOST_TRIALS && fabs(fish - tried) > 0.1 * fish) {
        json_t *trial = json_append_object(trials);
        if (!time_world(call->settings, fish, trial, why)) {
            json_decref(report);
            return false;
        }
        double tick_ms = json_number_at(trial, "tick_ms", 0);
        if (!call->json) fprintf(stderr, "%9.0f fish: %5.2f ms a tick\n", fish, tick_ms);
        tried = fish;
        fish = fish_that_fit(fish, tick_ms);
    }
    json_add_whole(report, "fish", (uint64_t)fish);
    if (call->json) {
        tool_print_json(report);
        return true;
    }
    printf("This machine holds about %.0f fish at full detail and 60 ticks a second, with a third of the time to "
           "spare.\nMake a new world of that size with: shoald --fish %.0f\n",
           fish, fish);
    json_decref(report);
    return true;
}
