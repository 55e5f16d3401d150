// Oclgrind interprets a program, and logs every race and every access out of bounds. It is far too slow for the check
// at the start, so these open a session themselves.
#include "server/opencl/devices.h"
#include "server/opencl/program_source.h"
#include "server/opencl/session.h"
#include "tests/unit/opencl/drivers.h"

#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

typedef struct {
    sim_device interface;
    opencl_session *session;
    int log;
} interpreter;

static const void *run_pass(sim_device *device, const sim_device_pass *pass) {
    failure why;
    const void *output = opencl_session_run(((interpreter *)device)->session, pass, &why);
    cr_assert_not_null(output, "%s", why.message);
    return output;
}

static interpreter interpreter_open(const char *source) {
    interpreter self = {.interface = {"oclgrind", run_pass}, .log = memfd_create("log", 0)};
    char log_path[32];
    snprintf(log_path, sizeof log_path, "/proc/self/fd/%d", self.log);
    setenv("OCL_ICD_VENDORS", "/usr/lib/oclgrind/liboclgrind-rt-icd.so", true);
    setenv("OCLGRIND_LOG", log_path, true);
    setenv("OCLGRIND_DATA_RACES", "1", true);
    setenv("OCLGRIND_UNIFORM_WRITES", "1", true); // two writes of the same value are a race too
    setenv("OCLGRIND_NUM_THREADS", "1", true);
    failure why;
    opencl_functions cl;
    opencl_device devices[MOST_OPENCL_DEVICES];
    cr_assert(opencl_load(&cl, &why), "%s", why.message);
    cr_assert_eq(opencl_list_devices(&cl, devices), 1, "Oclgrind is not installed");
    // Unoptimised, every access in the source is made. Oclgrind 21.10 also cannot run what its optimiser makes of it.
    char options[256];
    snprintf(options, sizeof options, "-cl-std=CL1.2 -cl-opt-disable %s", sim_device_build_options().text);
    self.session = opencl_session_open(&cl, devices[0].id, source, options, &why);
    cr_assert_not_null(self.session, "%s", why.message);
    return self;
}

// Returns the start of its log.
static const char *interpreter_close(interpreter *self) {
    static char text[2048];
    opencl_session_close(self->session);
    cr_assert_geq(pread(self->log, text, sizeof text - 1, 0), 0);
    close(self->log);
    return text;
}

Test(oclgrind, finds_no_fault_in_the_move_in_either_detail_or_in_a_crush) {
    enum { FISH = 330, CRUSHED = 270 }; // just enough for a sample
    interpreter oclgrind = interpreter_open(opencl_program_source);
    cr_expect_eq(hash_after(crushed_sea(FISH, CRUSHED, DETAIL_FULL), 1, &oclgrind.interface),
                 hash_after(crushed_sea(FISH, CRUSHED, DETAIL_FULL), 1, NULL));
    // The fifth tick is the first in which some stride.
    sim_world *tiered = crushed_sea(FISH, 20, DETAIL_TIERED);
    while (tiered->tick < 4) sim_step(tiered);
    cr_expect_eq(hash_after(tiered, 1, &oclgrind.interface), hash_after(crushed_sea(FISH, 20, DETAIL_TIERED), 5, NULL));
    cr_expect_str_empty(interpreter_close(&oclgrind));
}

Test(oclgrind, would_find_a_race) {
    interpreter oclgrind = interpreter_open("__kernel void race(__global int *output) { *output = 1; }");
    run_pass(&oclgrind.interface, &(sim_device_pass){.work_items = 2, .output_size = sizeof(int)});
    cr_expect_not_null(strstr(interpreter_close(&oclgrind), "data race"));
}
