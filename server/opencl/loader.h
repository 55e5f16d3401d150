// OpenCL's functions, from the system's loader.
#pragma once

#include "common/failure.h"

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

// clang-format off
#define OPENCL_FUNCTIONS(X)                                                                                \
    X(GetPlatformIDs) X(GetDeviceIDs) X(GetDeviceInfo) X(CreateContext) X(CreateCommandQueue)              \
    X(CreateProgramWithSource) X(BuildProgram) X(GetProgramBuildInfo) X(CreateKernelsInProgram)            \
    X(GetKernelWorkGroupInfo) X(CreateBuffer) X(SetKernelArg) X(EnqueueWriteBuffer) X(EnqueueNDRangeKernel) \
    X(EnqueueReadBuffer) X(WaitForEvents) X(Finish) X(ReleaseEvent) X(ReleaseMemObject) X(ReleaseKernel)   \
    X(ReleaseProgram) X(ReleaseCommandQueue) X(ReleaseContext)
// clang-format on

// NOLINTNEXTLINE(bugprone-macro-parentheses): a declared name cannot be parenthesised
#define AS_OPENCL_MEMBER(name) __typeof__(cl##name) *name;
typedef struct {
    OPENCL_FUNCTIONS(AS_OPENCL_MEMBER)
} opencl_functions;

// The library is never unloaded, since drivers leave threads running.
bool opencl_load(opencl_functions *cl, failure *why);

// True for CL_SUCCESS. Otherwise `why` says that it could not do that.
bool opencl_succeeded(cl_int status, const char *what, failure *why);
