// The devices that the drivers offer, and whether each promises the processor's arithmetic.
#pragma once

#include "server/opencl/loader.h"

enum { MOST_OPENCL_DEVICES = 16 };

typedef struct {
    cl_device_id id;
    char name[128];
    bool is_gpu;
} opencl_device;

// GPUs come first. Returns how many there are.
size_t opencl_list_devices(const opencl_functions *cl, opencl_device found[MOST_OPENCL_DEVICES]);

// A check on a few worlds could miss a root that is wrong in one case of a million, so the promise counts too.
bool opencl_promises_exactness(const opencl_functions *cl, const opencl_device *device, failure *why);
