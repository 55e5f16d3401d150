// Another processor, such as a GPU, that takes the step of neighbours and the move whole. The simulation says what to
// run, and on which bytes; whoever provides the device does the I/O. The world is complete on this side after every
// tick, so a device that fails loses nothing.
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { SIM_DEVICE_MOST_INPUTS = 32 };

typedef struct {
    const void *bytes;
    size_t size;
} sim_device_input;

// One run of the program's kernel. Its arguments are the inputs in order, and then the output.
typedef struct {
    sim_device_input inputs[SIM_DEVICE_MOST_INPUTS];
    uint32_t input_count;
    uint32_t work_items; // at least; the kernel ignores any more
    size_t output_size;
} sim_device_pass;

typedef struct sim_device {
    const char *kernel_name; // for sim_kernel_name
    // Returns the output, which lasts until the next call. NULL if it failed: the world then stops using the device.
    const void *(*run)(struct sim_device *self, const sim_device_pass *pass);
} sim_device;

// The program is the files that SIM_DEVICE_SOURCES lists in CMakeLists.txt, built with these options.
typedef struct {
    char text[128];
} sim_device_options;

sim_device_options sim_device_build_options(void);

typedef enum { SIM_DEVICE_EXACT, SIM_DEVICE_INEXACT, SIM_DEVICE_FAILED } sim_device_verdict;

// Compares its bits with the processor's on small worlds: in both details, in a crush, and with denormal forces.
sim_device_verdict sim_device_check(sim_device *device);
