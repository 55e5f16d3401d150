#include "server/opencl/opencl.h"

#include "common/memory.h"

#include <glob.h>
#include <limits.h>
#include <stdio.h>
#include <unistd.h>

bool opencl_gpu_is_present(const char *root) {
    // Most drivers, NVIDIA's own, Arm's, and Windows' subsystem for Linux.
    static const char *const patterns[] = {"/dev/dri/renderD*", "/dev/nvidiactl", "/dev/mali*", "/dev/dxg"};
    bool present = false;
    for (size_t i = 0; i < COUNT_OF(patterns) && !present; i++) {
        char pattern[PATH_MAX];
        snprintf(pattern, sizeof pattern, "%s%s", root, patterns[i]);
        glob_t found = {0};
        glob(pattern, GLOB_NOSORT, NULL, &found);
        for (size_t file = 0; file < found.gl_pathc; file++) present |= access(found.gl_pathv[file], R_OK | W_OK) == 0;
        globfree(&found);
    }
    return present;
}
