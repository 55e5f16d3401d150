// What a tick of the whole ecosystem costs, as ratios within one run. docs/performance.md explains each line.
//
//   bench_tick [--million | --spikes [FISH] | --data FOLDER]
#include "common/memory.h"
#include "server/sim/world.h"
#include "server/store/saved_world.h"
#include "tests/rig/world_copy.h"

#include <sched.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { FISH = 100000, SETTLING_TICKS = 3600, ROUNDS = 5, TICKS = 360, POOL_ROUNDS = 15, POOL_TICKS = 48 };

static uint64_t read_clock(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (uint64_t)now.tv_sec * 1000000000u + (uint64_t)now.tv_nsec;
}

static uint64_t cpu_ns(void) { return read_clock(CLOCK_THREAD_CPUTIME_ID); }
static uint64_t wall_ns(void) { return read_clock(CLOCK_MONOTONIC); }

static int by_value(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double quantile(double *values, size_t count, double share) {
    qsort(values, count, sizeof *values, by_value);
    return values[(size_t)(share * (double)(count - 1) + 0.5)];
}

// Nanoseconds of CPU per fish per tick, from the yardstick's own script with its own defaults.
static double run_yardstick(void) {
    int ends[2];
    pid_t child;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    char *arguments[] = {"sh", YARDSTICK, NULL}, printed[32] = "";
    if (pipe(ends) != 0 || posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO) != 0 ||
        posix_spawnp(&child, "sh", &actions, NULL, arguments, environ) != 0) {
        perror("bench_tick: cannot run the yardstick");
        exit(1);
    }
    close(ends[1]);
    if (read(ends[0], printed, sizeof printed - 1) <= 0) exit(1);
    close(ends[0]);
    waitpid(child, NULL, 0);
    posix_spawn_file_actions_destroy(&actions);
    return strtod(printed, NULL);
}

// All in nanoseconds per living fish per tick.
typedef struct {
    double mean, median, p99, phases[SIM_PHASE_COUNT];
} timing;

// One thread is timed by its CPU clock, like the yardstick; a pool by the wall.
static timing time_ticks(sim_world *world, const char *kernel_name, thread_pool *pool, uint32_t ticks) {
    sim_engine engine = {pool, kernel_name, pool ? wall_ns : cpu_ns};
    sim_use_engine(world, &engine, NULL);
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
    return result;
}

typedef enum { NO_TARGET, UNDER, AT_MOST, AT_LEAST } bound;

static void report(const char *what, double ratio, bound kind, double target) {
    static const char *const words[] = {[UNDER] = "under", [AT_MOST] = "at most", [AT_LEAST] = "at least"};
    bool holds = kind == UNDER ? ratio < target : kind == AT_MOST ? ratio <= target : ratio >= target;
    printf("%-52s %6.2f", what, ratio);
    if (kind != NO_TARGET) printf("   %-8s %-5g %s", words[kind], target, holds ? "ok" : "MISSED");
    puts("");
}

static sim_world *settled_world(uint32_t fish, uint32_t ticks, thread_pool *pool) {
    sim_world_def def = sim_default_world_def();
    def.fish = fish;
    sim_world *world = sim_create(&def, NULL);
    time_ticks(world, NULL, pool, ticks);
    printf("%u fish after %u ticks: %u alive, with %.1f neighbours within 60 units; kernel %s\n", fish, ticks,
           world->animals.count.alive, sim_survey_of(world).neighbours, sim_kernel_name(world));
    return world;
}

// Rounds alternate, so that a slow spell of the machine falls on both.
static void against_the_yardstick(sim_world *world) {
    double yardsticks[ROUNDS], ticks[ROUNDS], ratios[ROUNDS], phases[SIM_PHASE_COUNT] = {0};
    for (int round = 0; round < ROUNDS; round++) {
        yardsticks[round] = run_yardstick();
        timing tuned = time_ticks(world, NULL, NULL, TICKS);
        ticks[round] = tuned.mean;
        ratios[round] = tuned.mean / yardsticks[round];
        for (int phase = 0; phase < SIM_PHASE_COUNT; phase++) phases[phase] += tuned.phases[phase] / ROUNDS;
    }
    printf("ns per fish per tick: yardstick %.1f, Shoal %.1f\nby phase:", quantile(yardsticks, ROUNDS, 0.5),
           quantile(ticks, ROUNDS, 0.5));
    for (int phase = 0; phase < SIM_PHASE_COUNT; phase++) printf(" %s %.1f", sim_phase_names[phase], phases[phase]);
    printf("\nneighbours now: %.1f\n\n", sim_survey_of(world).neighbours);
    report("one thread / yardstick", quantile(ratios, ROUNDS, 0.5), AT_MOST, 1.5);
}

static void compare_kernels(sim_world *world) {
    if (strcmp(sim_available_kernel(0), "avx512") != 0) puts("avx2 / avx512 cannot be measured on this CPU");
    for (uint32_t i = 1; sim_available_kernel(i); i++) {
        const char *name = sim_available_kernel(i);
        char what[64];
        snprintf(what, sizeof what, "%s / %s", name, sim_available_kernel(0));
        double other = time_ticks(world, name, NULL, 60).mean;
        double ratio = other / time_ticks(world, NULL, NULL, 60).mean;
        if (strcmp(name, "scalar") == 0)
            report(what, ratio, AT_LEAST, 4);
        else
            report(what, ratio, strcmp(name, "avx2") == 0 ? AT_MOST : NO_TARGET, 2);
    }
}

// The median over many short, alternating rounds of one pool's time over another's.
static double compare_pools(sim_world *world, thread_pool *above, thread_pool *below, uint32_t ticks) {
    double ratios[POOL_ROUNDS];
    for (int round = 0; round < POOL_ROUNDS; round++) {
        ratios[round] = time_ticks(world, NULL, above, ticks).mean;
        ratios[round] /= time_ticks(world, NULL, below, ticks).mean;
    }
    return quantile(ratios, POOL_ROUNDS, 0.5);
}

typedef struct {
    sim_world *world;
    thread_pool *one;
    double mean;
} solo;

static void time_solo(void *context, uint32_t index) {
    solo *self = (solo *)context + index;
    self->mean = time_ticks(self->world, NULL, self->one, POOL_TICKS).mean;
}

// Two worlds that share nothing show how much of a second core the machine gives in the same moments.
static void measure_second_thread(sim_world *world, thread_pool *one, thread_pool *two) {
    solo twins[] = {{world, one, 0}, {world_copy(world, NULL), thread_pool_create(1), 0}};
    if (!twins[1].world) exit(1);
    double gains[POOL_ROUNDS], ceilings[POOL_ROUNDS];
    for (int round = 0; round < POOL_ROUNDS; round++) {
        double alone = time_ticks(world, NULL, one, POOL_TICKS).mean;
        gains[round] = alone / time_ticks(world, NULL, two, POOL_TICKS).mean;
        thread_pool_run(two, COUNT_OF(twins), time_solo, twins);
        ceilings[round] = alone / twins[0].mean + alone / twins[1].mean;
    }
    report("one thread / two", quantile(gains, POOL_ROUNDS, 0.5), AT_LEAST, 1.6);
    report("  the same gain for two separate worlds", quantile(ceilings, POOL_ROUNDS, 0.5), NO_TARGET, 0);
    sim_destroy(twins[1].world);
    thread_pool_destroy(twins[1].one);
}

static void measure_busy_core(sim_world *world, thread_pool *one, thread_pool *two) {
    pid_t rival = fork();
    if (rival == 0)
        for (uint64_t end = wall_ns() + 60000000000u;;)
            if (wall_ns() > end) _exit(0);
    report("two threads / one, with a core kept busy", compare_pools(world, two, one, POOL_TICKS), AT_MOST, 1.15);
    if (rival < 0 || kill(rival, SIGKILL) != 0) exit(1);
    waitpid(rival, NULL, 0);
}

typedef enum { TICK_ORDINARY, TICK_WITH_EVENT, TICK_WITH_SAVE, TICK_KIND_COUNT } tick_kind;

// In nanoseconds.
typedef struct {
    double median, p99, longest[TICK_KIND_COUNT];
} spike_trial;

// Twenty seconds with an event every two and a checkpoint every ten, each charged to the tick that it falls in.
static spike_trial time_eventful_ticks(sim_world *world, sim_snapshot *snapshot) {
    enum { TRIAL_TICKS = 1200, EVENT_PERIOD = 120, CHECKPOINT_PERIOD = 600 };
    static const char *const events[] = {"tsunami", "shockwave", "migration", "abundance", "trawler"};
    double each[TRIAL_TICKS];
    spike_trial trial = {0};
    for (uint32_t tick = 0; tick < TRIAL_TICKS; tick++) {
        tick_kind kind = tick % EVENT_PERIOD == 0        ? TICK_WITH_EVENT
                         : tick % CHECKPOINT_PERIOD == 1 ? TICK_WITH_SAVE
                                                         : TICK_ORDINARY;
        sim_input input = {.kind = SIM_INPUT_EVENT};
        snprintf(input.name, sizeof input.name, "%s", events[tick / EVENT_PERIOD % COUNT_OF(events)]);
        uint64_t began = cpu_ns();
        if (kind == TICK_WITH_EVENT && !sim_apply(world, &input, NULL, NULL)) exit(1);
        sim_step(world);
        if (kind == TICK_WITH_SAVE) sim_snapshot_take(world, snapshot);
        each[tick] = (double)(cpu_ns() - began);
        trial.longest[kind] = fmax(trial.longest[kind], each[tick]);
    }
    trial.median = quantile(each, TRIAL_TICKS, 0.5);
    trial.p99 = quantile(each, TRIAL_TICKS, 0.99);
    return trial;
}

// One tick in a hundred has an event or a save, so the 99th percentile can leave all of those out. The longest do not.
static void measure_spikes(sim_world *world) {
    static const char *const labels[] = {"  of those with neither", "  of those with an event",
                                         "  of those with a save"};
    sim_snapshot *snapshot = sim_snapshot_take(world, NULL);
    sim_use_engine(world, &(sim_engine){0}, NULL);
    double p99s[ROUNDS], longest[TICK_KIND_COUNT] = {0}, longest_ns = 0;
    for (int round = 0; round < ROUNDS; round++) {
        spike_trial trial = time_eventful_ticks(world, snapshot);
        p99s[round] = trial.p99 / trial.median;
        for (int kind = 0; kind < TICK_KIND_COUNT; kind++) {
            longest[kind] = fmax(longest[kind], trial.longest[kind] / trial.median);
            longest_ns = fmax(longest_ns, trial.longest[kind]);
        }
    }
    report("99th percentile / median, with events and saves", quantile(p99s, ROUNDS, 0.5), AT_MOST, 1.5);
    report("  in the worst round", quantile(p99s, ROUNDS, 1), NO_TARGET, 0);
    report("longest tick / median",
           fmax(longest[TICK_ORDINARY], fmax(longest[TICK_WITH_EVENT], longest[TICK_WITH_SAVE])), NO_TARGET, 0);
    for (int kind = 0; kind < TICK_KIND_COUNT; kind++) report(labels[kind], longest[kind], NO_TARGET, 0);
    report("longest tick, ms", longest_ns / 1e6, NO_TARGET, 0);
    sim_snapshot_destroy(snapshot);
}

static void measure_crush(sim_world *world) {
    double ordinary = time_ticks(world, NULL, NULL, 60).mean, worst = 0;
    vec2 point = scenery_open_water_near(&world->scenery, vec2_scale(world->size, 0.5f), true);
    for (uint32_t row = 0; row < world->animals.count.rows; row++) animal_set_position(&world->animals, row, point);
    for (int stretch = 0; stretch < 25; stretch++) worst = fmax(worst, time_ticks(world, NULL, NULL, 12).mean);
    report("all on one point, worst 12 ticks / ordinary", worst / ordinary, UNDER, 4);
}

// Four viewers along the sea's diagonal, against the yardstick in alternating rounds.
static void measure_tiers(sim_world *world, thread_pool *two, float radius, const char *what, bound kind) {
    double ratios[ROUNDS], rates[ROUNDS], spikes[ROUNDS];
    SETTING(world, detail) = DETAIL_TIERED;
    for (int round = 0; round < ROUNDS; round++) {
        for (uint32_t viewer = 0; viewer < 4; viewer++)
            pointers_set(&world->foci, (pointer){world->tick + ticks_of(10),
                                                 vec2_scale(world->size, 0.2f * (float)(viewer + 1)), radius, viewer});
        if (round == 0) time_ticks(world, NULL, two, 144);
        timing tiered = time_ticks(world, NULL, two, 240);
        ratios[round] = tiered.mean / run_yardstick();
        rates[round] = 1e9 / tiered.mean / world->animals.count.alive;
        spikes[round] = tiered.p99 / tiered.median;
    }
    uint32_t watched = 0;
    for (uint32_t row = 0; row < world->animals.count.sorted; row++)
        watched += world->round.cells[world->animals.hot.cell[row]] & CELL_WATCHED;
    report(what, quantile(ratios, ROUNDS, 0.5), kind, 0.5);
    report("  percent of the fish that heed their neighbours", 100.0 * watched / world->animals.count.sorted, NO_TARGET,
           0);
    report("  ticks a second", quantile(rates, ROUNDS, 0.5), NO_TARGET, 0);
    report("  99th percentile / median", quantile(spikes, ROUNDS, 0.5), NO_TARGET, 0);
}

// Only where there are cores to show it.
static void compare_more_threads(sim_world *world, thread_pool *one, uint32_t ticks) {
    cpu_set_t cores;
    if (sched_getaffinity(0, sizeof cores, &cores) != 0) return;
    for (uint32_t threads = 4; threads <= (uint32_t)CPU_COUNT(&cores); threads *= 2) {
        thread_pool *many = thread_pool_create(threads);
        char what[64];
        snprintf(what, sizeof what, "one thread / %u, at %u fish", threads, world->fish);
        report(what, compare_pools(world, one, many, ticks), NO_TARGET, 0);
        sim_use_engine(world, &(sim_engine){0}, NULL);
        thread_pool_destroy(many);
    }
}

static void measure_million(sim_world *usual, thread_pool *one, thread_pool *two) {
    sim_world *world = settled_world(10 * FISH, 1200, two);
    double ratios[3];
    for (size_t round = 0; round < COUNT_OF(ratios); round++) {
        ratios[round] = 10 * time_ticks(world, NULL, NULL, 48).mean;
        ratios[round] /= time_ticks(usual, NULL, NULL, TICKS).mean;
    }
    report("1,000,000 fish / 100,000", quantile(ratios, COUNT_OF(ratios), 0.5), AT_MOST, 12);
    compare_more_threads(world, one, POOL_TICKS / 4);
    // The first radius is that of a view of 1920 x 1080 units. The second is wider than the server ever asks for.
    measure_tiers(world, two, 1100, "tiered, four viewers, two threads / yardstick", AT_MOST);
    measure_tiers(world, two, 5500, "the same, with views five times as wide", NO_TARGET);
    sim_destroy(world);
}

// The world of a data folder's newest checkpoint, at full detail.
static int measure_saved_world(const char *folder) {
    saved_world saved;
    failure why;
    sim_world *world = NULL;
    if (saved_world_open(&saved, folder, DATABASE_PEEK, &why)) {
        world = checkpoint_file_load(&saved.checkpoints[0]);
        why = saved.checkpoints[0].why;
        saved_world_close(&saved, NULL);
    }
    if (!world) {
        fprintf(stderr, "bench_tick: %s\n", why.message);
        return 1;
    }
    SETTING(world, detail) = DETAIL_FULL;
    time_ticks(world, NULL, NULL, SETTLING_TICKS);
    printf("%u animals at tick %llu\n", world->animals.count.alive, (unsigned long long)world->tick);
    against_the_yardstick(world);
    sim_destroy(world);
    return 0;
}

int main(int count, char **arguments) {
    if (count == 3 && strcmp(arguments[1], "--data") == 0) return measure_saved_world(arguments[2]);
    bool million = count == 2 && strcmp(arguments[1], "--million") == 0;
    bool only_spikes = (count == 2 || count == 3) && strcmp(arguments[1], "--spikes") == 0;
    unsigned long fish = count == 3 ? strtoul(arguments[2], NULL, 10) : FISH;
    if ((count > 1 && !million && !only_spikes) || fish < SIM_MIN_FISH || fish > SIM_MAX_FISH) {
        fputs("usage: bench_tick [--million | --spikes [FISH] | --data FOLDER]\n", stderr);
        return 2;
    }
    setvbuf(stdout, NULL, _IOLBF, 0);
    thread_pool *one = thread_pool_create(1), *two = thread_pool_create(2);
    sim_world *world = settled_world((uint32_t)fish, SETTLING_TICKS, two);
    if (!only_spikes) {
        against_the_yardstick(world);
        compare_kernels(world);
        measure_second_thread(world, one, two);
        measure_busy_core(world, one, two);
        compare_more_threads(world, one, POOL_TICKS);
    }
    if (million) measure_million(world, one, two);
    measure_spikes(world);
    if (!only_spikes) measure_crush(world);
    sim_destroy(world);
    thread_pool_destroy(one);
    thread_pool_destroy(two);
    return 0;
}
