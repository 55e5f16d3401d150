#include "server/opencl/opencl.h"

#include "common/log.h"
#include "common/memory.h"
#include "server/opencl/devices.h"
#include "server/opencl/program_source.h"
#include "server/opencl/session.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    sim_device interface; // first, so that one is the other
    opencl_device about;
    opencl_session *session; // NULL once it has failed
    bool has_passed_check;
    failure why;
} hosted_device;

static const void *run_pass(sim_device *device, const sim_device_pass *pass) {
    hosted_device *self = (hosted_device *)device;
    if (!self->session) return NULL;
    const void *output = opencl_session_run(self->session, pass, &self->why);
    if (output) return output;
    if (self->has_passed_check)
        log_warning("the OpenCL device %s has failed, so the world goes on, unchanged, on the processor: %s",
                    self->about.name, self->why.message);
    opencl_session_close(self->session);
    self->session = NULL;
    return NULL;
}

static bool prepare(hosted_device *self, const opencl_functions *cl) {
    if (!opencl_promises_exactness(cl, &self->about, &self->why)) return false;
    char options[256];
    snprintf(options, sizeof options, "-cl-std=CL1.2 -cl-fp32-correctly-rounded-divide-sqrt -w %s",
             sim_device_build_options().text);
    self->session = opencl_session_open(cl, self->about.id, opencl_program_source, options, &self->why);
    if (!self->session) return false;
    sim_device_verdict verdict = sim_device_check(&self->interface);
    if (verdict == SIM_DEVICE_INEXACT)
        fail(&self->why, FAILURE_UNAVAILABLE, "its bits differ from the processor's, so it would make another world");
    return self->has_passed_check = verdict == SIM_DEVICE_EXACT;
}

static sim_device *open_first_fit(opencl_choice choice, failure *why) {
    opencl_functions cl;
    if (!opencl_load(&cl, why)) return NULL;
    opencl_device devices[MOST_OPENCL_DEVICES];
    size_t count = opencl_list_devices(&cl, devices);
    fail(why, FAILURE_UNAVAILABLE, "no OpenCL driver offers a %s", choice == OPENCL_GPU_ONLY ? "GPU" : "device");
    for (size_t i = 0; i < count && (devices[i].is_gpu || choice == OPENCL_ANY_DEVICE); i++) {
        hosted_device *self = memory_zeroed(1, sizeof *self);
        *self = (hosted_device){.interface = {OPENCL_KERNEL_NAME, run_pass}, .about = devices[i]};
        if (prepare(self, &cl)) return &self->interface;
        if (i == 0) fail(why, FAILURE_UNAVAILABLE, "%s: %s", self->about.name, self->why.message);
        opencl_close(&self->interface);
    }
    return NULL;
}

// A driver's compiler may take signals for itself, among them the one that stops a server cleanly.
sim_device *opencl_open(opencl_choice choice, failure *why) {
    static const int signals[] = {SIGHUP, SIGINT, SIGQUIT, SIGABRT, SIGPIPE, SIGTERM, SIGUSR1, SIGUSR2, SIGXFSZ};
    struct sigaction actions[COUNT_OF(signals)];
    for (size_t i = 0; i < COUNT_OF(signals); i++) sigaction(signals[i], NULL, &actions[i]);
    sim_device *device = open_first_fit(choice, why);
    for (size_t i = 0; i < COUNT_OF(signals); i++) sigaction(signals[i], &actions[i], NULL);
    return device;
}

void opencl_close(sim_device *device) {
    if (device) opencl_session_close(((hosted_device *)device)->session);
    free(device);
}

const char *opencl_device_name(const sim_device *device) { return ((const hosted_device *)device)->about.name; }

bool opencl_has_failed(const sim_device *device) { return !((const hosted_device *)device)->session; }
