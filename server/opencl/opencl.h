// An OpenCL 1.2 device for the simulation. The library is loaded only when one is asked for, so nothing needs it.
#pragma once

#include "server/sim/sim.h"

#define OPENCL_KERNEL_NAME "opencl"

typedef enum { OPENCL_ANY_DEVICE, OPENCL_GPU_ONLY } opencl_choice;

// The first device, GPUs before the rest, that builds the program and gives the processor's bits. If there is none,
// `why` says what was wrong with the first. One that fails later says so in the log, once.
sim_device *opencl_open(opencl_choice choice, failure *why);
void opencl_close(sim_device *device);

const char *opencl_device_name(const sim_device *device);
bool opencl_has_failed(const sim_device *device);

// Whether this process may use a GPU's device file under `root`, which is "" but in tests. Loading the library loads
// every driver, and one that runs on the processor brings a whole compiler, so this is the cheap question to ask first.
bool opencl_gpu_is_present(const char *root);
