#include "server/sim/kernels/kernel.h"

#include "common/memory.h"
#include "common/spelling.h"
#include "server/sim/sim.h"

#include <string.h>

extern const kernel kernel_avx512, kernel_avx2, kernel_baseline, kernel_scalar;

static bool always(void) { return true; }

#if defined(__x86_64__)
static bool has_ssse3(void) { return __builtin_cpu_supports("ssse3"); }

static bool has_avx2(void) {
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2");
}

static bool has_avx512(void) {
    return __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
           __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512vnni") &&
           __builtin_cpu_supports("avx512vbmi") && has_avx2();
}
#endif

static const struct {
    const kernel *passes;
    bool (*runs_here)(void);
} kernels[] = {
#if defined(__x86_64__)
    {&kernel_avx512, has_avx512},
    {&kernel_avx2, has_avx2},
    {&kernel_baseline, has_ssse3},
#else
    {&kernel_baseline, always},
#endif
    {&kernel_scalar, always},
};

const char *sim_available_kernel(uint32_t index) {
    for (size_t i = 0; i < COUNT_OF(kernels); i++)
        if (kernels[i].runs_here() && index-- == 0) return kernels[i].passes->name;
    return NULL;
}

const kernel *kernel_find(const char *name, failure *why) {
    const char *fastest = sim_available_kernel(0);
    if (!name || strcmp(name, "auto") == 0) name = fastest;
    spelling guess = spelling_of(name);
    for (size_t i = 0; i < COUNT_OF(kernels); i++) {
        spelling_consider(&guess, kernels[i].passes->name);
        if (strcmp(name, kernels[i].passes->name) != 0) continue;
        if (kernels[i].runs_here()) return kernels[i].passes;
        fail(why, FAILURE_BAD_REQUEST, "this CPU cannot run the %s kernel; its fastest is %s", name, fastest);
        return NULL;
    }
    fail(why, FAILURE_BAD_REQUEST, "there is no kernel '%s'%s; 'auto' picks the fastest", name, spelling_hint(&guess));
    return NULL;
}
