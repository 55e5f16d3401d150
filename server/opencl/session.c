#include "server/opencl/session.h"

#include "common/buffer.h"
#include "common/memory.h"

#include <stdlib.h>
#include <string.h>

enum { GROUP_ITEMS = 64 }; // whole warps and wavefronts

typedef struct {
    cl_mem memory;
    size_t capacity;
} argument;

struct opencl_session {
    opencl_functions cl;
    cl_context context;
    cl_command_queue queue;
    cl_program program;
    cl_kernel kernel;
    size_t group_items;
    argument arguments[SIM_DEVICE_MOST_INPUTS + 1];
    buffer output;
    cl_event events[SIM_DEVICE_MOST_INPUTS + 2]; // of the run under way
    cl_uint event_count;
};

// Quotes the line of the compiler's log with its first error.
static bool refuse_program(opencl_session *self, cl_device_id device, failure *why) {
    size_t size = 0;
    self->cl.GetProgramBuildInfo(self->program, device, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
    char *log = memory_zeroed(size + 1, 1);
    self->cl.GetProgramBuildInfo(self->program, device, CL_PROGRAM_BUILD_LOG, size, log, NULL);
    const char *error = strstr(log, "error"), *line = error ? error : log;
    fail(why, FAILURE_UNAVAILABLE, "its compiler refused the program: %.*s", (int)strcspn(line, "\n"), line);
    free(log);
    return false;
}

static bool build(opencl_session *self, cl_device_id device, const char *source, const char *options, failure *why) {
    const opencl_functions *cl = &self->cl;
    cl_int status;
    self->context = cl->CreateContext(NULL, 1, &device, NULL, NULL, &status);
    if (!opencl_succeeded(status, "open it", why)) return false;
    self->queue = cl->CreateCommandQueue(self->context, device, 0, &status);
    if (!opencl_succeeded(status, "open it", why)) return false;
    self->program = cl->CreateProgramWithSource(self->context, 1, &source, NULL, &status);
    if (!opencl_succeeded(status, "load the program", why)) return false;
    status = cl->BuildProgram(self->program, 1, &device, options, NULL, NULL);
    if (status == CL_BUILD_PROGRAM_FAILURE) return refuse_program(self, device, why);
    if (status == CL_SUCCESS) status = cl->CreateKernelsInProgram(self->program, 1, &self->kernel, NULL);
    if (status == CL_SUCCESS)
        status = cl->GetKernelWorkGroupInfo(self->kernel, device, CL_KERNEL_WORK_GROUP_SIZE, sizeof self->group_items,
                                            &self->group_items, NULL);
    if (self->group_items > GROUP_ITEMS) self->group_items = GROUP_ITEMS;
    return opencl_succeeded(status, "build the program", why);
}

opencl_session *opencl_session_open(const opencl_functions *cl, cl_device_id device, const char *source,
                                    const char *options, failure *why) {
    opencl_session *self = memory_zeroed(1, sizeof *self);
    self->cl = *cl;
    if (build(self, device, source, options, why)) return self;
    opencl_session_close(self);
    return NULL;
}

void opencl_session_close(opencl_session *self) {
    if (!self) return;
    const opencl_functions *cl = &self->cl;
    for (size_t i = 0; i < COUNT_OF(self->arguments); i++)
        if (self->arguments[i].memory) cl->ReleaseMemObject(self->arguments[i].memory);
    if (self->kernel) cl->ReleaseKernel(self->kernel);
    if (self->program) cl->ReleaseProgram(self->program);
    if (self->queue) cl->ReleaseCommandQueue(self->queue);
    if (self->context) cl->ReleaseContext(self->context);
    buffer_free(&self->output);
    free(self);
}

// With room to spare, so that a population which wavers seldom needs a new buffer.
static bool make_room(opencl_session *self, cl_uint index, size_t size, cl_mem_flags use, failure *why) {
    argument *room = &self->arguments[index];
    if (room->memory && size <= room->capacity) return true;
    if (room->memory) self->cl.ReleaseMemObject(room->memory);
    cl_int status;
    room->capacity = size + size / 8 + 64;
    room->memory = self->cl.CreateBuffer(self->context, use, room->capacity, NULL, &status);
    if (status == CL_SUCCESS) status = self->cl.SetKernelArg(self->kernel, index, sizeof(cl_mem), &room->memory);
    return opencl_succeeded(status, "make room for the fish", why);
}

static bool enqueued(opencl_session *self, cl_int status, const char *what, failure *why) {
    self->event_count += status == CL_SUCCESS;
    return opencl_succeeded(status, what, why);
}

static bool enqueue_run(opencl_session *self, const sim_device_pass *pass, failure *why) {
    const opencl_functions *cl = &self->cl;
    for (cl_uint i = 0; i < pass->input_count; i++) {
        sim_device_input input = pass->inputs[i];
        if (!make_room(self, i, input.size, CL_MEM_READ_ONLY, why)) return false;
        cl_int status = cl->EnqueueWriteBuffer(self->queue, self->arguments[i].memory, CL_FALSE, 0, input.size,
                                               input.bytes, 0, NULL, &self->events[self->event_count]);
        if (!enqueued(self, status, "send it the fish", why)) return false;
    }
    if (!make_room(self, pass->input_count, pass->output_size, CL_MEM_WRITE_ONLY, why)) return false;
    size_t items = (pass->work_items + self->group_items - 1) / self->group_items * self->group_items;
    cl_int status = cl->EnqueueNDRangeKernel(self->queue, self->kernel, 1, NULL, &items, &self->group_items, 0, NULL,
                                             &self->events[self->event_count]);
    if (!enqueued(self, status, "start the kernel", why)) return false;
    status = cl->EnqueueReadBuffer(self->queue, self->arguments[pass->input_count].memory, CL_FALSE, 0,
                                   pass->output_size, buffer_reserve(&self->output, pass->output_size), 0, NULL,
                                   &self->events[self->event_count]);
    return enqueued(self, status, "fetch the fish", why);
}

const void *opencl_session_run(opencl_session *self, const sim_device_pass *pass, failure *why) {
    const opencl_functions *cl = &self->cl;
    self->event_count = 0;
    // It waits for every command, since a read can succeed after the kernel before it has failed.
    bool done = enqueue_run(self, pass, why) &&
                opencl_succeeded(cl->WaitForEvents(self->event_count, self->events), "move the fish", why);
    if (!done) cl->Finish(self->queue);
    for (cl_uint i = 0; i < self->event_count; i++) cl->ReleaseEvent(self->events[i]);
    return done ? self->output.bytes : NULL;
}
