// How `auto` decides on a device. The times are given, since no test may depend on a speed.
#include "server/app/world/engine.h"
#include "tests/unit/opencl/drivers.h"

#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum { WHOLE_TRIAL = 2 * (TRIAL_PAIRS + 1) * TRIAL_TURN_TICKS };

// The device's first tick stalls, as one does that compiles, and so does a later one of the processor's.
static device_trial trial_of(double device_share) {
    device_trial trial = {0};
    for (bool over = false; !over;) {
        bool stalls = trial.ticks == TRIAL_TURN_TICKS || trial.ticks == 4 * TRIAL_TURN_TICKS;
        over = device_trial_add(&trial, 0.01 * (device_trial_wants_device(&trial) ? device_share : 1) + stalls);
        cr_assert_leq(trial.ticks, WHOLE_TRIAL);
    }
    return trial;
}

Test(automatic, a_device_must_be_clearly_faster_and_a_hopeless_one_is_dropped_early) {
    device_trial faster = trial_of(0.8), level = trial_of(0.98), hopeless = trial_of(5);
    cr_expect(device_trial_wants_device(&faster) && faster.ticks == WHOLE_TRIAL);
    cr_expect_float_eq(faster.device_seconds, 0.008, 1e-9);
    cr_expect_float_eq(faster.processor_seconds, 0.01, 1e-9);
    cr_expect_not(device_trial_wants_device(&level));
    cr_expect(!device_trial_wants_device(&hopeless) && hopeless.ticks == 4 * TRIAL_TURN_TICKS);
}

Test(automatic, a_world_takes_the_faster_in_each_detail_and_keeps_its_bits) {
    engine stepping = {.candidate = open_pocl()};
    sim_world *world = crushed_sea(300, 0, DETAIL_FULL), *plain = crushed_sea(300, 0, DETAIL_FULL);
    for (int detail = DETAIL_FULL; detail <= DETAIL_TIERED; detail++) {
        SETTING(world, detail) = SETTING(plain, detail) = (float)detail;
        for (int tick = 0; tick <= WHOLE_TRIAL; tick++) {
            sim_step(world);
            sim_step(plain);
            engine_review(&stepping, world, !world->device ? 0.01 : detail == DETAIL_FULL ? 0.005 : 0.015);
        }
        cr_expect(stepping.trial.is_over);
        cr_expect_str_eq(sim_kernel_name(world), detail == DETAIL_FULL ? "opencl" : sim_kernel_name(plain));
    }
    cr_expect_eq(sim_hash(world), sim_hash(plain));
    sim_destroy(world);
    sim_destroy(plain);
    engine_stop(&stepping);
}

Test(automatic, a_driver_that_runs_on_the_processor_is_no_gpu) {
    setenv("OCL_ICD_VENDORS", "pocl.icd", true);
    failure why;
    cr_expect_null(opencl_open(OPENCL_GPU_ONLY, &why));
    cr_expect_str_eq(why.message, "no OpenCL driver offers a GPU");
}

Test(automatic, a_gpu_is_known_by_its_device_file) {
    char root[] = "/tmp/shoal-test-XXXXXX", folder[64], file[96];
    cr_assert_not_null(mkdtemp(root));
    snprintf(folder, sizeof folder, "%s/dev", root);
    snprintf(file, sizeof file, "%s/nvidiactl", folder);
    cr_assert_eq(mkdir(folder, 0700), 0);
    cr_expect_not(opencl_gpu_is_present(root));
    fclose(fopen(file, "w"));
    cr_expect(opencl_gpu_is_present(root));
    cr_expect(unlink(file) == 0 && rmdir(folder) == 0 && rmdir(root) == 0);
}
