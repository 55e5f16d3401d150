#include "tests/bench/stream/load.h"

#include "common/clock.h"
#include "common/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

static const char usage[] =
    "Usage: stream_load PORT SECONDS ACK_EVERY PLAIN CHECKERS STALLED SLOW DISTANT SEED\n"
    "Connects that many viewers of each habit to 127.0.0.1:PORT, all at once. Prints a line of JSON when they have\n"
    "joined, and another after SECONDS. At most 600 seconds, an ack for every 3 frames, and 2,000 viewers of a "
    "habit.\n";

enum { PORT, SECONDS, ACK_EVERY, FIRST_HABIT, SEED = FIRST_HABIT + HABIT_COUNT, ARGUMENTS };
enum { MOST_OF_A_HABIT = 2000, STEP_MS = 10, READS_PER_STEP = 5 };
static const double settling_seconds = 3, longest_joining = 30;

#define X(constant, name) name,
static const char *const habit_names[] = {LOAD_HABITS(X)};
#undef X

typedef struct {
    uv_loop_t loop;
    crowd crowd;
    load_viewer *viewers;
    uint32_t count;
    unsigned long arguments[ARGUMENTS];
    double began, joined_at, measured_from;
} run;

static bool read_arguments(run *self, int argc, char **argv) {
    static const unsigned long most[FIRST_HABIT] = {65535, 600, 3};
    for (int i = 0; i < ARGUMENTS && argc == ARGUMENTS + 1; i++) {
        char *end;
        unsigned long value = self->arguments[i] = strtoul(argv[i + 1], &end, 10);
        if (*end || (i < FIRST_HABIT ? value < 1 || value > most[i] : value > MOST_OF_A_HABIT)) return false;
        if (i >= FIRST_HABIT && i < SEED) self->count += (uint32_t)value;
    }
    return self->count;
}

static void print_report(const run *self) {
    const crowd *all = &self->crowd;
    double seconds = all->now - self->measured_from, *latencies = (double *)all->latencies.bytes;
    size_t commands = all->latencies.size / sizeof *latencies;
    printf("{\"seconds\":%.3f,\"lost\":%u,\"faults\":%u,\"comparisons\":%lu,\"command_ms\":[", seconds, all->lost,
           all->faults, all->comparisons);
    for (size_t i = 0; i < commands; i++) printf("%s%.0f", i ? "," : "", latencies[i] * 1e3);
    printf("]");
    for (habit kind = 0; kind < HABIT_COUNT; kind++) {
        double viewers = (double)self->arguments[FIRST_HABIT + kind];
        const tally *sum = &all->tallies[kind];
        if (viewers == 0) continue;
        printf(",\"%s\":{\"frames_per_second\":%.2f,\"bytes_per_second\":%.0f,\"worst_lag\":%.2f}", habit_names[kind],
               (double)sum->frames / viewers / seconds, (double)sum->bytes / viewers / seconds, sum->worst_lag);
    }
    puts("}");
}

// Returns false when the run is over.
static bool step(run *self) {
    crowd *all = &self->crowd;
    all->now = clock_seconds();
    for (uint32_t i = 0; i < self->count; i++) load_viewer_act(&self->viewers[i]);
    if (!self->joined_at && (all->joined + all->lost >= self->count || all->now > self->began + longest_joining))
        self->joined_at = all->now;
    if (!all->measuring && self->joined_at && all->now > self->joined_at + settling_seconds) {
        printf("{\"joined\":%u,\"seconds\":%.2f}\n", all->joined, self->joined_at - self->began);
        fflush(stdout);
        all->measuring = true;
        self->measured_from = all->now;
    }
    return !all->measuring || all->now < self->measured_from + (double)self->arguments[SECONDS];
}

// It reads in rounds. Waiting on the sockets would have the server wake it for each frame, at the server's expense.
static void read_until_next_step(run *self) {
    double end = self->crowd.now + STEP_MS / 1e3;
    while ((self->crowd.now = clock_seconds()) < end) {
        uv_run(&self->loop, UV_RUN_NOWAIT);
        uv_sleep(STEP_MS / READS_PER_STEP);
    }
}

static void connect_viewers(run *self) {
    self->viewers = memory_zeroed(self->count, sizeof *self->viewers);
    load_viewer *viewer = self->viewers;
    for (habit kind = 0; kind < HABIT_COUNT; kind++) {
        for (unsigned long i = 0; i < self->arguments[FIRST_HABIT + kind]; i++, viewer++) {
            *viewer = (load_viewer){
                .crowd = &self->crowd, .habit = kind, .dice = random_keyed(1, self->arguments[SEED], i, kind)};
            if (kind == HABIT_CHECKER) viewer->decoder = frame_decoder_create();
            load_viewer_connect(viewer, &self->loop, (int)self->arguments[PORT]);
        }
    }
}

int main(int argc, char **argv) {
    static run self;
    if (!read_arguments(&self, argc, argv)) {
        fputs(usage, stderr);
        return 2;
    }
    struct rlimit descriptors;
    getrlimit(RLIMIT_NOFILE, &descriptors);
    descriptors.rlim_cur = min_u(self.count + 64, descriptors.rlim_max);
    setrlimit(RLIMIT_NOFILE, &descriptors);
    signal(SIGPIPE, SIG_IGN);

    uv_loop_init(&self.loop);
    self.crowd.ack_every = self.arguments[ACK_EVERY];
    self.began = self.crowd.now = clock_seconds();
    connect_viewers(&self);
    while (step(&self)) read_until_next_step(&self);
    print_report(&self);
    // The system closes a thousand sockets faster than their handshakes would.
    fflush(stdout);
    _Exit(self.crowd.faults || self.crowd.lost);
}
