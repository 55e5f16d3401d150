#include "common/resource_limits.h"

#include <limits.h>
#include <math.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// The number that is word `position` of the file. A missing file, "max" and -1 all mean no limit.
static double read_limit(const char *folder, const char *name, int position) {
    char path[2 * PATH_MAX], line[64] = "";
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *stream = fopen(path, "re");
    if (!stream) return INFINITY;
    char *word = fgets(line, sizeof line, stream);
    fclose(stream);
    double limit = 0;
    for (int i = 0; word && i <= position; i++) limit = strtod(word, &word);
    return limit > 0 ? limit : INFINITY;
}

// fmin passes over the NaN that no quota over no period gives.
static void apply_group(resource_limits *limits, const char *folder) {
    double share_v1 = read_limit(folder, "cpu.cfs_quota_us", 0) / read_limit(folder, "cpu.cfs_period_us", 0);
    double share_v2 = read_limit(folder, "cpu.max", 0) / read_limit(folder, "cpu.max", 1);
    double bytes = fmin(read_limit(folder, "memory.limit_in_bytes", 0), read_limit(folder, "memory.max", 0));
    limits->processors = fmin(limits->processors, fmin(share_v1, share_v2));
    limits->memory_bytes = fmin(limits->memory_bytes, bytes);
}

// A container may see its own group at the top of the mount, whatever its path, so this goes all the way up.
static void apply_groups(resource_limits *limits, const char *root, const char *controllers, char *group) {
    for (char *end = strchr(group, '\0'); end; end = strrchr(group, '/')) {
        *end = '\0';
        char folder[PATH_MAX];
        if (snprintf(folder, sizeof folder, "%s/sys/fs/cgroup/%s%s", root, controllers, group) < (int)sizeof folder)
            apply_group(limits, folder);
    }
}

resource_limits resource_limits_read(const char *root) {
    resource_limits limits = {INFINITY, INFINITY};
    char line[PATH_MAX];
    snprintf(line, sizeof line, "%s/proc/self/cgroup", root);
    FILE *groups = fopen(line, "re");
    if (!groups) return limits;
    // Each line is NUMBER:CONTROLLERS:GROUP. Version 2 names no controllers.
    while (fgets(line, sizeof line, groups)) {
        char *rest = line;
        strsep(&rest, ":");
        const char *controllers = strsep(&rest, ":");
        if (rest) apply_groups(&limits, root, controllers, strsep(&rest, "\n"));
    }
    fclose(groups);
    return limits;
}

// Rounded down: a thread more than the quota pays for stops them all for the rest of each period, which is many ticks.
uint32_t resource_limits_threads(resource_limits limits) {
    cpu_set_t cores;
    int allowed = sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
    return (uint32_t)fmax(1, floor(fmin(allowed, limits.processors)));
}
