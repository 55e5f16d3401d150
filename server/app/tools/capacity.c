// Times throwaway worlds, each sized from the last, until one fills the share of a tick's period that is safe: on the
// processor alone, and then with a device.
#include "server/app/reports/json_values.h"
#include "server/app/tools/tools.h"
#include "server/app/world/hosted_world.h"
#include "server/opencl/opencl.h"

#include <string.h>

enum { FIRST_GUESS = 20000, MOST_TRIALS = 4, SETTLING_TICKS = 300, TIMED_TICKS = 180, GLANCE_TICKS = 20 };

// The rest is for viewers, saving, and the times when the population stands above its start.
#define SAFE_SECONDS (0.65 / SIM_TICKS_PER_SECOND)

static double seconds_a_tick(sim_world *world, int ticks) {
    double began = clock_seconds();
    for (int tick = 0; tick < ticks; tick++) sim_step(world);
    return (clock_seconds() - began) / ticks;
}

// A world that is far too large shows it at once, and would take a slow machine minutes to settle.
static double settled_seconds_a_tick(sim_world *world) {
    double at_first = seconds_a_tick(world, GLANCE_TICKS);
    if (at_first > 2 * SAFE_SECONDS) return at_first;
    seconds_a_tick(world, SETTLING_TICKS - GLANCE_TICKS);
    return seconds_a_tick(world, TIMED_TICKS);
}

static bool time_world(const settings *chosen, const sim_engine *stepping, double fish, json_t *trial, failure *why) {
    sim_world_def def = hosted_world_new_def(chosen);
    def.fish = (uint32_t)fish;
    sim_world *world = sim_create(&def, why);
    bool usable = world && sim_use_engine(world, stepping, why);
    if (usable) {
        json_add_whole(trial, "fish", (uint64_t)fish);
        json_add_number(trial, "tick_ms", 1e3 * settled_seconds_a_tick(world));
        json_add_text(trial, "kernel", sim_kernel_name(world));
        json_add_whole(trial, "threads", thread_pool_size(stepping->pool));
    }
    sim_destroy(world);
    return usable;
}

// Rounded down to two figures, which is all that the measurement supports.
static double fish_that_fit(double fish, double tick_ms) {
    double exact = fmin(fmax(fish * SAFE_SECONDS * 1e3 / tick_ms, SIM_MIN_FISH), SIM_MAX_FISH);
    double step = pow(10, floor(log10(exact)) - 1);
    return floor(exact / step) * step;
}

// Adds to `trials`. Returns the fish that fit, or 0 if a world could not be made or the device failed.
static double find_capacity(const invocation *call, const sim_engine *stepping, json_t *trials, failure *why) {
    double fish = FIRST_GUESS, tried = 0;
    for (int count = 0; count < MOST_TRIALS && fabs(fish - tried) > 0.1 * fish; count++) {
        json_t *trial = json_append_object(trials);
        if (!time_world(call->settings, stepping, fish, trial, why)) return 0;
        if (stepping->device && opencl_has_failed(stepping->device))
            return fail(why, FAILURE_UNAVAILABLE, "%s failed at %.0f fish", opencl_device_name(stepping->device), fish);
        double tick_ms = json_number_at(trial, "tick_ms", 0);
        if (!call->json)
            fprintf(stderr, "%9.0f fish: %5.2f ms a tick (%s)\n", fish, tick_ms, json_text_at(trial, "kernel"));
        tried = fish;
        fish = fish_that_fit(fish, tick_ms);
    }
    return fish;
}

// Returns the fish that fit with it, or 0, and says either in `about`.
static double measure_device(const invocation *call, engine *stepping, json_t *trials, json_t *about) {
    failure why;
    stepping->sim.device = engine_open_device(call->settings, &why);
    double fish = stepping->sim.device ? find_capacity(call, &stepping->sim, trials, &why) : 0;
    if (fish == 0) {
        json_add_text(about, "unavailable", why.message);
        return 0;
    }
    json_add_text(about, "device", opencl_device_name(stepping->sim.device));
    json_add_whole(about, "fish", (uint64_t)fish);
    return fish;
}

static void print_report(const json_t *report) {
    const json_t *processor = json_object_get(report, "processor"), *device = json_object_get(report, "opencl");
    printf("processor   %.0f fish (%s)\n", json_number_at(processor, "fish", 0), json_text_at(processor, "kernel"));
    if (json_object_get(device, "fish"))
        printf("OpenCL      %.0f fish (%s)\n", json_number_at(device, "fish", 0), json_text_at(device, "device"));
    else
        printf("OpenCL      not measured: %s\n", json_text_at(device, "unavailable"));
    double fish = json_number_at(report, "fish", 0);
    printf("This machine holds about %.0f fish at full detail and 60 ticks a second, with a third of the time to "
           "spare.\nMake a new world of that size with: shoald --fish %.0f\n",
           fish, fish);
}

bool tool_capacity(const invocation *call, failure *why) {
    json_t *report = json_object(), *trials = json_add_array(report, "trials");
    engine stepping = engine_start_without_device(call->settings);
    double alone = find_capacity(call, &stepping.sim, trials, why);
    if (alone > 0) {
        json_t *processor = json_add_object(report, "processor");
        json_add_text(processor, "kernel", json_text_at(json_array_get(trials, 0), "kernel"));
        json_add_whole(processor, "fish", (uint64_t)alone);
        double helped = measure_device(call, &stepping, trials, json_add_object(report, "opencl"));
        bool is_forced = helped > 0 && strcmp(settings_text(call->settings, SETTING_KERNEL), OPENCL_KERNEL_NAME) == 0;
        json_add_whole(report, "fish", (uint64_t)(is_forced ? helped : fmax(alone, helped)));
        if (call->json)
            tool_print_json(json_incref(report));
        else
            print_report(report);
    }
    engine_stop(&stepping);
    json_decref(report);
    return alone > 0;
}
