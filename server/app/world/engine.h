// What steps a world: its threads, its kernel and perhaps a device, as the settings ask.
#pragma once

#include "server/app/settings/settings.h"
#include "server/app/world/device_trial.h"

#define ENGINE_KERNEL_HELP \
    "What moves the fish: auto, scalar, avx2, avx512, ..., or opencl for a GPU. All give the same world"

typedef struct {
    sim_engine sim;        // what a world is to use; its pool and its device belong to the engine
    sim_device *candidate; // a device that is used only while it measures faster
    device_trial trial;
    bool trial_is_in_tiers;
} engine;

// A device that is asked for and cannot be had costs one line in the log, and no more.
engine engine_start(const settings *chosen);
// No world may step with it afterwards.
void engine_stop(engine *self);
bool engine_check_kernel(const char *text, failure *why);

// The same threads and processor's kernel, with no device opened.
engine engine_start_without_device(const settings *chosen);
// The device that `sim.kernel` allows: any for `opencl`, and a GPU for `auto`.
sim_device *engine_open_device(const settings *chosen, failure *why);

// With `auto`, makes a GPU the candidate, if there is one and the world is large enough to gain by it.
void engine_find_candidate(engine *self, const settings *chosen, const sim_world *world);
// Call it after each tick, with the seconds that it took. It tries the candidate, and again when the detail changes.
void engine_review(engine *self, sim_world *world, double seconds);
