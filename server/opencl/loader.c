#include "server/opencl/loader.h"

#include <dlfcn.h>

static const char library_name[] = "libOpenCL.so.1";

bool opencl_load(opencl_functions *cl, failure *why) {
    void *library = dlopen(library_name, RTLD_NOW | RTLD_LOCAL);
    if (!library)
        return fail(why, FAILURE_UNAVAILABLE, "OpenCL is not installed (%s): install ocl-icd-libopencl1 and a driver",
                    dlerror());
#define X(name)                                   \
    if (!(cl->name = dlsym(library, "cl" #name))) \
        return fail(why, FAILURE_UNAVAILABLE, "%s has no cl" #name, library_name);
    OPENCL_FUNCTIONS(X)
#undef X
    return true;
}

// Those that a sound program can meet.
static const char *meaning_of(cl_int status) {
    switch (status) {
    case CL_DEVICE_NOT_AVAILABLE: return "the device is not available";
    case CL_COMPILER_NOT_AVAILABLE: return "the driver has no compiler";
    case CL_INVALID_BUFFER_SIZE:
    case CL_MEM_OBJECT_ALLOCATION_FAILURE: return "the device is out of memory";
    case CL_OUT_OF_RESOURCES: return "the device is out of resources";
    case CL_OUT_OF_HOST_MEMORY: return "the driver is out of memory";
    case CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST: return "the device gave up";
    default: return "the driver refused";
    }
}

bool opencl_succeeded(cl_int status, const char *what, failure *why) {
    return status == CL_SUCCESS ||
           fail(why, FAILURE_UNAVAILABLE, "cannot %s: %s (OpenCL error %d)", what, meaning_of(status), status);
}
