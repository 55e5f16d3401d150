// A million fish, without a server: on as many threads as there are cores, on a GPU if there is one, and in tiers.
#include "common/resource_limits.h"
#include "server/opencl/opencl.h"
#include "tests/bench/tick/measuring.h"
#include "tests/bench/tick/parts.h"

#include <stdio.h>

enum { TICKS = 48, MOST_THREADS = 16 };

static void note_rate(const char *what, uint32_t threads, sim_world *world, sim_device *device) {
    char line[64];
    snprintf(line, sizeof line, "ticks a second at full detail on %u thread%s%s", threads, threads > 1 ? "s" : "",
             what);
    sim_engine engine = {.pool = thread_pool_create(threads), .device = device};
    time_ticks(world, engine, 4);
    note(line, 1e9 / time_ticks(world, engine, TICKS).mean / world->animals.count.alive);
    thread_pool_destroy(engine.pool);
}

static void measure_scaling(sim_world *world) {
    uint32_t cores = min_u(resource_limits_threads(resource_limits_read("")), MOST_THREADS);
    for (uint32_t threads = 1; threads <= cores; threads *= 2) note_rate("", threads, world, NULL);
    if (cores < MOST_THREADS) printf("more than %u threads cannot be measured on this machine\n", cores);
    failure why;
    sim_device *gpu = opencl_open(OPENCL_GPU_ONLY, &why);
    if (gpu) note_rate(" and a GPU", cores, world, gpu);
    if (gpu && opencl_has_failed(gpu)) give_up("the GPU failed, so that figure is the processor's");
    printf(gpu ? "the GPU is %s\n" : "a GPU cannot be measured: %s\n", gpu ? opencl_device_name(gpu) : why.message);
    opencl_close(gpu);
}

// Sixteen viewers, placed as million.mjs places its own.
static void measure_beats(sim_world *world) {
    enum { SIDE = 4, SETTLING_TICKS = 192, ROUNDS = 48 };
    static const char *const names[ROUND_TICKS] = {"the sort's", "the hunters'", "the early strides'",
                                                   "the late strides'"};
    SETTING(world, detail) = DETAIL_TIERED;
    for (uint32_t row = 0; row < SIDE; row++) {
        for (uint32_t column = 0; column < SIDE; column++) {
            vec2 place = {world->size.x * (0.2f + 0.6f * ((float)column + 0.5f) / SIDE),
                          world->size.y * 0.6f * ((float)row + 0.5f) / SIDE};
            pointers_set(&world->foci, (pointer){world->tick + ticks_of(10), place, 1100, row * SIDE + column});
        }
    }
    sim_engine two = {.pool = thread_pool_create(2)};
    time_ticks(world, two, SETTLING_TICKS);
    double beats[ROUND_TICKS][ROUNDS];
    for (uint32_t tick = 0; tick < ROUND_TICKS * ROUNDS; tick++) {
        double each = time_ticks(world, two, 1).mean;
        beats[world->round.beat][tick / ROUND_TICKS] = each * world->animals.count.alive / 1e6;
    }
    for (int beat = 0; beat < ROUND_TICKS; beat++) {
        char line[64];
        snprintf(line, sizeof line, "in tiers on two threads, ms for %s beat", names[beat]);
        note(line, quantile(beats[beat], ROUNDS, 0.5));
    }
    thread_pool_destroy(two.pool);
}

void measure_million(sim_world *world) {
    measure_serial_share(world, TICKS, true);
    measure_scaling(world);
    measure_beats(world);
}
