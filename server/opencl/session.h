// One program of one kernel on one device, with the buffers that its runs reuse.
#pragma once

#include "server/opencl/loader.h"
#include "server/sim/api/device.h"

typedef struct opencl_session opencl_session;

opencl_session *opencl_session_open(const opencl_functions *cl, cl_device_id device, const char *source,
                                    const char *options, failure *why);
void opencl_session_close(opencl_session *self);

// Returns the output, which lasts until the next run, or NULL. Either way the device has done with the inputs.
const void *opencl_session_run(opencl_session *self, const sim_device_pass *pass, failure *why);
