#include "server/app/world/engine.h"

#include "common/log.h"
#include "common/resource_limits.h"
#include "server/opencl/opencl.h"

#include <string.h>
#include <uv.h>

enum { MOST_AUTOMATIC_THREADS = 16 };
// Any processor steps a smaller world in a fraction of its time, so a driver is not worth its start and its memory.
enum { FEWEST_FISH_FOR_GPU = 50000 };

static bool kernel_is(const settings *chosen, const char *name) {
    return strcmp(settings_text(chosen, SETTING_KERNEL), name) == 0;
}

engine engine_start_without_device(const settings *chosen) {
    uint32_t threads = (uint32_t)settings_number(chosen, SETTING_THREADS);
    if (threads == 0) threads = min_u(resource_limits_threads(resource_limits_read("")), MOST_AUTOMATIC_THREADS);
    const char *kernel = kernel_is(chosen, OPENCL_KERNEL_NAME) ? NULL : settings_text(chosen, SETTING_KERNEL);
    return (engine){.sim = {.pool = thread_pool_create(threads), .kernel = kernel, .clock_ns = uv_hrtime}};
}

sim_device *engine_open_device(const settings *chosen, failure *why) {
    if (kernel_is(chosen, OPENCL_KERNEL_NAME)) return opencl_open(OPENCL_ANY_DEVICE, why);
    if (!kernel_is(chosen, "auto"))
        fail(why, FAILURE_UNAVAILABLE, "sim.kernel is %s", settings_text(chosen, SETTING_KERNEL));
    else if (!opencl_gpu_is_present(""))
        fail(why, FAILURE_UNAVAILABLE, "this machine has no GPU that this user may open");
    else
        return opencl_open(OPENCL_GPU_ONLY, why);
    return NULL;
}

engine engine_start(const settings *chosen) {
    engine self = engine_start_without_device(chosen);
    if (!kernel_is(chosen, OPENCL_KERNEL_NAME)) return self;
    failure why;
    self.sim.device = engine_open_device(chosen, &why);
    if (self.sim.device)
        log_info("the fish move on the OpenCL device %s", opencl_device_name(self.sim.device));
    else
        log_warning("OpenCL is not used, so the world goes on, unchanged, on the processor: %s", why.message);
    return self;
}

void engine_stop(engine *self) {
    opencl_close(self->candidate ? self->candidate : self->sim.device);
    thread_pool_destroy(self->sim.pool);
    *self = (engine){0};
}

bool engine_check_kernel(const char *text, failure *why) {
    char names[128] = "auto, " OPENCL_KERNEL_NAME;
    if (strcmp(text, "auto") == 0 || strcmp(text, OPENCL_KERNEL_NAME) == 0) return true;
    for (uint32_t i = 0; sim_available_kernel(i); i++) {
        if (strcmp(text, sim_available_kernel(i)) == 0) return true;
        snprintf(names + strlen(names), sizeof names - strlen(names), ", %s", sim_available_kernel(i));
    }
    return fail(why, FAILURE_BAD_REQUEST, "this processor has no kernel '%s'; choose from %s", text, names);
}

void engine_find_candidate(engine *self, const settings *chosen, const sim_world *world) {
    if (!kernel_is(chosen, "auto") || sim_summarise(world).fish < FEWEST_FISH_FOR_GPU || !opencl_gpu_is_present(""))
        return;
    failure why;
    self->candidate = engine_open_device(chosen, &why);
    if (!self->candidate) log_info("the GPU is not used: %s", why.message);
}

void engine_review(engine *self, sim_world *world, double seconds) {
    if (!self->candidate || opencl_has_failed(self->candidate)) return;
    bool tiered = sim_summarise(world).tiered;
    if (tiered != self->trial_is_in_tiers) {
        self->trial = (device_trial){0};
        self->trial_is_in_tiers = tiered;
    } else if (device_trial_add(&self->trial, seconds)) {
        log_info("a tick takes %.1f ms with the OpenCL device %s and %.1f ms without, so it is %s",
                 1e3 * self->trial.device_seconds, opencl_device_name(self->candidate),
                 1e3 * self->trial.processor_seconds, self->trial.device_won ? "used" : "not used");
    }
    self->sim.device = device_trial_wants_device(&self->trial) ? self->candidate : NULL;
    sim_use_engine(world, &self->sim, NULL);
}
