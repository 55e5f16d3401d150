// What a second thread is worth.
#include "common/memory.h"
#include "tests/bench/tick/measuring.h"
#include "tests/bench/tick/parts.h"
#include "tests/rig/world_copy.h"

#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

enum { ROUNDS = 21, TICKS = 48 };

typedef struct {
    sim_world *world;
    sim_engine alone;
    double mean;
} solo;

static void time_solo(void *context, uint32_t index) {
    solo *self = (solo *)context + index;
    self->mean = time_ticks(self->world, self->alone, TICKS).mean;
}

// Two worlds that share nothing show how much of a second core the machine gives in the same moments.
static void measure_second_thread(sim_world *world, sim_engine one, sim_engine two) {
    failure why;
    solo twins[] = {{world, one, 0}, {world_copy(world, &why), {.pool = thread_pool_create(1)}, 0}};
    if (!twins[1].world) give_up(why.message);
    double gains[ROUNDS], ceilings[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        double alone = time_ticks(world, one, TICKS).mean;
        gains[round] = alone / time_ticks(world, two, TICKS).mean;
        thread_pool_run(two.pool, COUNT_OF(twins), time_solo, twins);
        ceilings[round] = alone / twins[0].mean + alone / twins[1].mean;
    }
    report("one thread / two", quantile(gains, ROUNDS, 0.5), AT_LEAST, 1.75);
    note("  the same gain for two separate worlds", quantile(ceilings, ROUNDS, 0.5));
    sim_destroy(twins[1].world);
    thread_pool_destroy(twins[1].alone.pool);
}

static void measure_busy_core(sim_world *world, sim_engine one, sim_engine two) {
    pid_t rival = fork();
    if (rival < 0) give_up("cannot start a process to keep a core busy");
    if (rival == 0)
        for (uint64_t end = wall_ns() + 60000000000u;;)
            if (wall_ns() > end) _exit(0);
    report("two threads / one, with a core kept busy", compare_engines(world, two, one, TICKS), AT_MOST, 1.15);
    kill(rival, SIGKILL);
    waitpid(rival, NULL, 0);
}

void measure_threads(sim_world *world) {
    sim_engine one = {.pool = thread_pool_create(1)}, two = {.pool = thread_pool_create(2)};
    measure_second_thread(world, one, two);
    measure_busy_core(world, one, two);
    measure_serial_share(world, 192, false);
    thread_pool_destroy(one.pool);
    thread_pool_destroy(two.pool);
}
