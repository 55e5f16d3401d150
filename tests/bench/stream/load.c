#include "tests/bench/stream/load.h"

#include "common/clock.h"
#include "common/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

static const char usage[] =
    "Usage: stream_load PORT SECONDS ACK_EVERY PLAIN CHECKERS STALLED SLOW DISTANT\n"
    "Connects that many viewers of each habit to 127.0.0.1:PORT, all at once. Prints a line of JSON when they have\n"
    "joined, and another after SECONDS. At most 600 seconds, an ack for every 3 frames, and 2,000 viewers of a "
    "habit.\n";

enum { PORT, SECONDS, ACK_EVERY, FIRST_HABIT, ARGUMENTS = FIRST_HABIT + HABIT_COUNT };
enum { MOST_OF_A_HABIT = 2000, STEP_US = 10000 };
static const double settling_seconds = 3, longest_joining = 30;

#define X(constant, name) name,
static const char *const habit_names[] = {LOAD_HABITS(X)};
#undef X

typedef struct {
    lws_sorted_usec_list_t timer; // first, so that its callback can find the rest
    struct lws_context *context;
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
        if (i >= FIRST_HABIT) self->count += (uint32_t)value;
    }
    return self->count;
}

static int compare_doubles(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void print_report(const run *self) {
    const crowd *all = &self->crowd;
    double seconds = all->now - self->measured_from, *latencies = (double *)all->latencies.bytes;
    size_t commands = all->latencies.size / sizeof *latencies;
    printf("{\"seconds\":%.3f,\"lost\":%u,\"faults\":%u,\"comparisons\":%lu,\"commands\":%zu", seconds, all->lost,
           all->faults, all->comparisons, commands);
    if (commands) {
        qsort(latencies, commands, sizeof *latencies, compare_doubles);
        printf(",\"command_ms\":{\"p50\":%.0f,\"p99\":%.0f}", latencies[commands / 2] * 1e3,
               latencies[commands * 99 / 100] * 1e3);
    }
    for (habit kind = 0; kind < HABIT_COUNT; kind++) {
        double viewers = (double)self->arguments[FIRST_HABIT + kind];
        const tally *sum = &all->tallies[kind];
        if (viewers == 0) continue;
        printf(",\"%s\":{\"frames_per_second\":%.2f,\"bytes_per_second\":%.0f,\"worst_lag\":%.2f}", habit_names[kind],
               (double)sum->frames / viewers / seconds, (double)sum->bytes / viewers / seconds, sum->worst_lag);
    }
    puts("}");
}

static void step(lws_sorted_usec_list_t *timer) {
    run *self = (run *)timer;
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
    if (all->measuring && all->now > self->measured_from + (double)self->arguments[SECONDS])
        uv_stop(&self->loop);
    else
        lws_sul_schedule(self->context, 0, timer, step, STEP_US);
}

static void connect_viewers(run *self) {
    self->viewers = memory_zeroed(self->count, sizeof *self->viewers);
    load_viewer *viewer = self->viewers;
    for (habit kind = 0; kind < HABIT_COUNT; kind++) {
        for (unsigned long i = 0; i < self->arguments[FIRST_HABIT + kind]; i++, viewer++) {
            *viewer = (load_viewer){.crowd = &self->crowd, .habit = kind, .dice = random_keyed(1, 0, i, kind)};
            if (kind == HABIT_CHECKER) viewer->decoder = frame_decoder_create();
            lws_client_connect_via_info(&(struct lws_client_connect_info){
                .context = self->context,
                .address = "127.0.0.1",
                .host = "127.0.0.1",
                .port = (int)self->arguments[PORT],
                .path = "/ws",
                .protocol = MESSAGE_SUBPROTOCOL,
                .userdata = viewer,
            });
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
    unsetenv("http_proxy"); // libwebsockets would send the load there
    lws_set_log_level(LLL_ERR, NULL);

    uv_loop_init(&self.loop);
    static const struct lws_protocols protocols[] = {
        {.name = MESSAGE_SUBPROTOCOL, .callback = load_viewer_callback, .rx_buffer_size = 16384}, {0}};
    self.context = lws_create_context(&(struct lws_context_creation_info){
        .port = CONTEXT_PORT_NO_LISTEN,
        .protocols = protocols,
        .options = LWS_SERVER_OPTION_LIBUV,
        .foreign_loops = (void *[]){&self.loop},
    });
    if (!self.context) return 1;
    self.crowd.ack_every = self.arguments[ACK_EVERY];
    self.began = self.crowd.now = clock_seconds();
    connect_viewers(&self);
    step(&self.timer);
    uv_run(&self.loop, UV_RUN_DEFAULT);
    print_report(&self);
    // The system closes a thousand sockets faster than their handshakes would.
    fflush(stdout);
    _Exit(self.crowd.faults || self.crowd.lost);
}
