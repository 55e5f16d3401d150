// Stands in for the library in a build without OpenCL's headers.
#include "server/opencl/opencl.h"

sim_device *opencl_open(opencl_choice choice, failure *why) {
    (void)choice;
    fail(why, FAILURE_UNAVAILABLE, "this shoald was built without OpenCL: install opencl-c-headers, and build again");
    return NULL;
}

void opencl_close(sim_device *device) { (void)device; }

const char *opencl_device_name(const sim_device *device) { return device->kernel_name; }

bool opencl_has_failed(const sim_device *device) { return device == NULL; }
