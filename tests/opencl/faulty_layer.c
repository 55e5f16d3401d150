// A layer that the OpenCL loader puts in front of a real driver, when OPENCL_LAYERS names it. FAULT says what it
// spoils:
//
//   flushing        the device admits that it flushes denormals
//   -OPTION         the compiler is given this option too, and the device admits nothing
//   launch N        the Nth launch of a kernel is refused
//   read N          the Nth read of results fills them with rubbish, and then fails
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_layer.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const cl_icd_dispatch *driver;
static cl_icd_dispatch spoilt;
static const char *fault;

// Counts a call of that kind.
static bool is_due(const char *kind) {
    static long calls;
    return strncmp(fault, kind, strlen(kind)) == 0 && ++calls == strtol(fault + strlen(kind), NULL, 10);
}

static cl_int get_device_info(cl_device_id device, cl_device_info name, size_t size, void *value, size_t *written) {
    cl_int status = driver->clGetDeviceInfo(device, name, size, value, written);
    if (name == CL_DEVICE_SINGLE_FP_CONFIG && value && strcmp(fault, "flushing") == 0)
        *(cl_device_fp_config *)value &= ~(cl_device_fp_config)CL_FP_DENORM;
    return status;
}

static cl_int build_program(cl_program program, cl_uint count, const cl_device_id *devices, const char *options,
                            void (*notify)(cl_program, void *), void *context) {
    char all[1024];
    snprintf(all, sizeof all, "%s %s", options, *fault == '-' ? fault : "");
    return driver->clBuildProgram(program, count, devices, *fault == '-' ? all : options, notify, context);
}

static cl_int launch(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t *offset,
                     const size_t *items, const size_t *group, cl_uint waits, const cl_event *before, cl_event *event) {
    if (is_due("launch")) return CL_OUT_OF_RESOURCES;
    return driver->clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, items, group, waits, before, event);
}

static cl_int read_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t offset, size_t size, void *to,
                          cl_uint waits, const cl_event *before, cl_event *event) {
    if (!is_due("read"))
        return driver->clEnqueueReadBuffer(queue, buffer, blocks, offset, size, to, waits, before, event);
    memset(to, 0xff, size);
    cl_context context;
    driver->clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof(cl_context), &context, NULL);
    *event = driver->clCreateUserEvent(context, NULL);
    return driver->clSetUserEventStatus(*event, CL_OUT_OF_RESOURCES);
}

cl_int clGetLayerInfo(cl_layer_info param_name, size_t param_value_size, void *param_value,
                      size_t *param_value_size_ret) {
    const cl_layer_api_version version = CL_LAYER_API_VERSION_100;
    if (param_name != CL_LAYER_API_VERSION || (param_value && param_value_size < sizeof version))
        return CL_INVALID_VALUE;
    if (param_value) memcpy(param_value, &version, sizeof version);
    if (param_value_size_ret) *param_value_size_ret = sizeof version;
    return CL_SUCCESS;
}

cl_int clInitLayer(cl_uint num_entries, const cl_icd_dispatch *target_dispatch, cl_uint *num_entries_ret,
                   const cl_icd_dispatch **layer_dispatch_ret) {
    fault = getenv("FAULT") ? getenv("FAULT") : "";
    driver = target_dispatch;
    // The loader passes on every call that is left out.
    spoilt = (cl_icd_dispatch){.clGetDeviceInfo = get_device_info,
                               .clBuildProgram = build_program,
                               .clEnqueueNDRangeKernel = launch,
                               .clEnqueueReadBuffer = read_buffer};
    const cl_uint known = sizeof spoilt / sizeof(void *);
    *num_entries_ret = num_entries < known ? num_entries : known;
    *layer_dispatch_ret = &spoilt;
    return CL_SUCCESS;
}
