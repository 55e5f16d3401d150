// Control groups as Docker, Kubernetes and systemd lay them out, in a folder that stands for the root.
#include "common/memory.h"
#include "common/resource_limits.h"

#include <criterion/criterion.h>
#include <ftw.h>
#include <limits.h>
#include <math.h>
#include <sched.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

static char root[] = P_tmpdir "/shoal-limits-XXXXXX";

static void make_root(void) { cr_assert(mkdtemp(root)); }

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    return remove(path);
}

static void remove_root(void) { nftw(root, remove_entry, 8, FTW_DEPTH | FTW_PHYS); }

TestSuite(resource_limits, .init = make_root, .fini = remove_root);

static void put(const char *name, const char *text) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", root, name);
    for (char *slash = strchr(path + strlen(root), '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, 0700);
        *slash = '/';
    }
    FILE *stream = fopen(path, "w");
    cr_assert(stream);
    fputs(text, stream);
    fclose(stream);
}

static void assert_limits(double processors, double memory_bytes) {
    resource_limits limits = resource_limits_read(root);
    cr_assert_eq(limits.processors, processors, "%g processors", limits.processors);
    cr_assert_eq(limits.memory_bytes, memory_bytes, "%g bytes", limits.memory_bytes);
}

Test(resource_limits, none_are_found_where_none_are_set) {
    assert_limits(INFINITY, INFINITY);
    put("proc/self/cgroup", "nonsense\n1:cpu:/\n0::/\n");
    put("sys/fs/cgroup/cpu.max", "max 100000\n");
    put("sys/fs/cgroup/memory.max", "max\n");
    put("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n");
    put("sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n");
    assert_limits(INFINITY, INFINITY);
}

Test(resource_limits, docker_on_version_2) {
    put("proc/self/cgroup", "0::/\n");
    put("sys/fs/cgroup/cpu.max", "200000 100000\n");
    put("sys/fs/cgroup/memory.max", "67108864\n");
    assert_limits(2, 64 << 20);
}

Test(resource_limits, docker_on_version_1_mounts_the_group_at_the_top) {
    put("proc/self/cgroup", "5:memory:/docker/abc\n4:cpu,cpuacct:/docker/abc\n0::/docker/abc\n");
    put("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "75000\n");
    put("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "50000\n");
    put("sys/fs/cgroup/memory/memory.limit_in_bytes", "134217728\n");
    assert_limits(1.5, 128 << 20);
}

Test(resource_limits, the_tightest_group_on_the_way_up_counts) {
    put("proc/self/cgroup", "0::/museum.slice/shoal.service\n");
    put("sys/fs/cgroup/museum.slice/cpu.max", "300000 100000\n");
    put("sys/fs/cgroup/museum.slice/memory.max", "2000\n");
    put("sys/fs/cgroup/museum.slice/shoal.service/cpu.max", "800000 100000\n");
    put("sys/fs/cgroup/museum.slice/shoal.service/memory.max", "1000\n");
    put("sys/fs/cgroup/museum.slice/other.service/cpu.max", "100000 100000\n");
    assert_limits(3, 1000);
}

Test(resource_limits, threads_keep_within_the_quota_and_the_affinity) {
    cpu_set_t cores;
    cr_assert_eq(sched_getaffinity(0, sizeof cores, &cores), 0);
    cr_assert_eq(resource_limits_threads((resource_limits){.processors = INFINITY}), (uint32_t)CPU_COUNT(&cores));
    const double under_two[] = {0.1, 1, 1.9};
    for (size_t i = 0; i < COUNT_OF(under_two); i++)
        cr_assert_eq(resource_limits_threads((resource_limits){.processors = under_two[i]}), 1);
    CPU_ZERO(&cores);
    CPU_SET(sched_getcpu(), &cores);
    cr_assert_eq(sched_setaffinity(0, sizeof cores, &cores), 0);
    cr_assert_eq(resource_limits_threads((resource_limits){.processors = 8}), 1);
}
