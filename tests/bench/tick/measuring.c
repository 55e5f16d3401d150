#include "tests/bench/tick/measuring.h"

#include "common/memory.h"

#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { ALTERNATIONS = 15 };

static bool missed;

void give_up(const char *why) {
    fprintf(stderr, "bench_tick: %s\n", why);
    exit(2);
}

static uint64_t read_clock(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (uint64_t)now.tv_sec * 1000000000u + (uint64_t)now.tv_nsec;
}

uint64_t cpu_ns(void) { return read_clock(CLOCK_THREAD_CPUTIME_ID); }
uint64_t wall_ns(void) { return read_clock(CLOCK_MONOTONIC); }

static int by_value(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double quantile(double *values, size_t count, double share) {
    qsort(values, count, sizeof *values, by_value);
    return values[(size_t)(share * (double)(count - 1) + 0.5)];
}

void run_program(const char *const *arguments, char *printed, size_t size) {
    int ends[2], status = 0;
    pid_t child;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    if (pipe(ends) != 0 || (printed && posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO) != 0) ||
        posix_spawnp(&child, arguments[0], &actions, NULL, (char *const *)arguments, environ) != 0)
        give_up("cannot start a program");
    close(ends[1]);
    if (printed && read(ends[0], memset(printed, 0, size), size - 1) <= 0) give_up("a program printed nothing");
    close(ends[0]);
    if (waitpid(child, &status, 0) < 0 || status != 0) give_up("a program failed");
    posix_spawn_file_actions_destroy(&actions);
}

double run_yardstick(void) {
    char printed[32];
    run_program((const char *[]){"sh", YARDSTICK, NULL}, printed, sizeof printed);
    return strtod(printed, NULL);
}

timing time_ticks(sim_world *world, sim_engine engine, uint32_t ticks) {
    failure why;
    engine.clock_ns = engine.pool ? wall_ns : cpu_ns;
    if (!sim_use_engine(world, &engine, &why)) give_up(why.message);
    double *each = memory_zeroed(ticks, sizeof *each);
    timing result = {0};
    for (uint32_t tick = 0; tick < ticks; tick++) {
        uint64_t began = engine.clock_ns();
        sim_step(world);
        each[tick] = (double)(engine.clock_ns() - began) / world->animals.count.alive;
        result.mean += each[tick] / ticks;
        for (int phase = 0; phase < SIM_PHASE_COUNT; phase++)
            result.phases[phase] += (double)sim_phase_times(world)[phase] / world->animals.count.alive / ticks;
    }
    result.median = quantile(each, ticks, 0.5);
    result.p99 = quantile(each, ticks, 0.99);
    free(each);
    sim_use_engine(world, &(sim_engine){0}, NULL);
    return result;
}

double compare_engines(sim_world *world, sim_engine above, sim_engine below, uint32_t ticks) {
    double ratios[ALTERNATIONS];
    for (int round = 0; round < ALTERNATIONS; round++) {
        ratios[round] = time_ticks(world, above, ticks).mean;
        ratios[round] /= time_ticks(world, below, ticks).mean;
    }
    return quantile(ratios, ALTERNATIONS, 0.5);
}

void report(const char *what, double figure, bound kind, double target) {
    static const char *const words[] = {[UNDER] = "under", [AT_MOST] = "at most", [AT_LEAST] = "at least"};
    bool holds = kind == UNDER ? figure < target : kind == AT_MOST ? figure <= target : figure >= target;
    printf("%-52s %6.2f", what, figure);
    if (kind != NO_TARGET) printf("   %-8s %-5g %s", words[kind], target, holds ? "ok" : "MISSED");
    puts("");
    missed |= kind != NO_TARGET && !holds;
}

bool any_target_was_missed(void) { return missed; }
