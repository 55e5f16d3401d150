#include "server/opencl/devices.h"

#include <stdio.h>
#include <string.h>

enum { MOST_PLATFORMS = 16 };

static opencl_device describe(const opencl_functions *cl, cl_device_id id) {
    opencl_device device = {.id = id};
    char name[1024] = "";
    cl_device_type type = 0;
    cl->GetDeviceInfo(id, CL_DEVICE_NAME, sizeof name - 1, name, NULL);
    cl->GetDeviceInfo(id, CL_DEVICE_TYPE, sizeof type, &type, NULL);
    snprintf(device.name, sizeof device.name, "%.127s", *name ? name : "a nameless device");
    // A simulator claims to be everything.
    device.is_gpu = (type & CL_DEVICE_TYPE_GPU) && !(type & CL_DEVICE_TYPE_CPU);
    return device;
}

size_t opencl_list_devices(const opencl_functions *cl, opencl_device found[MOST_OPENCL_DEVICES]) {
    cl_platform_id platforms[MOST_PLATFORMS];
    cl_uint platform_count = 0;
    if (cl->GetPlatformIDs(MOST_PLATFORMS, platforms, &platform_count) != CL_SUCCESS) return 0;
    size_t count = 0, gpus = 0;
    for (cl_uint platform = 0; platform < platform_count && platform < MOST_PLATFORMS; platform++) {
        cl_device_id ids[MOST_OPENCL_DEVICES];
        cl_uint offered = 0;
        if (cl->GetDeviceIDs(platforms[platform], CL_DEVICE_TYPE_ALL, MOST_OPENCL_DEVICES, ids, &offered) != CL_SUCCESS)
            continue;
        for (cl_uint i = 0; i < offered && count < MOST_OPENCL_DEVICES; i++, count++) {
            opencl_device device = describe(cl, ids[i]);
            size_t place = device.is_gpu ? gpus++ : count;
            memmove(found + place + 1, found + place, (count - place) * sizeof *found);
            found[place] = device;
        }
    }
    return count;
}

bool opencl_promises_exactness(const opencl_functions *cl, const opencl_device *device, failure *why) {
    cl_device_fp_config offered = 0;
    cl_bool little_endian = CL_FALSE;
    cl->GetDeviceInfo(device->id, CL_DEVICE_SINGLE_FP_CONFIG, sizeof offered, &offered, NULL);
    cl->GetDeviceInfo(device->id, CL_DEVICE_ENDIAN_LITTLE, sizeof little_endian, &little_endian, NULL);
    const char *lack = !(offered & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT) ? "has no exact division and square root"
                       : !(offered & CL_FP_ROUND_TO_NEAREST)            ? "does not round to the nearest"
                       : !(offered & CL_FP_DENORM)                      ? "flushes denormal numbers to zero"
                       : !little_endian                                 ? "is big-endian"
                                                                        : NULL;
    return !lack || fail(why, FAILURE_UNAVAILABLE, "it %s, so it would make another world", lack);
}
