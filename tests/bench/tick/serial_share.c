// The linker sends the simulation's calls of the pool here. One pool of one thread claims to have 16, so that work
// is cut up as it would be for them, and its jobs are timed as they run on the caller.
#include "tests/bench/tick/measuring.h"
#include "tests/bench/tick/parts.h"

enum { PRETENDED_THREADS = 16, ROUNDS = 3 };

uint32_t __real_thread_pool_size(const thread_pool *pool);
uint32_t __wrap_thread_pool_size(const thread_pool *pool);
void __real_thread_pool_run(thread_pool *pool, uint32_t count, thread_pool_job *job, void *context);
void __wrap_thread_pool_run(thread_pool *pool, uint32_t count, thread_pool_job *job, void *context);

// In nanoseconds: within loops of several jobs, and by which a loop's longest job exceeds a thread's even share.
static struct {
    thread_pool *pool;
    double in_loops, uneven;
} pretence;

static bool is_pretended(const thread_pool *pool) { return pool && pool == pretence.pool; }

uint32_t __wrap_thread_pool_size(const thread_pool *pool) {
    return is_pretended(pool) ? PRETENDED_THREADS : __real_thread_pool_size(pool);
}

void __wrap_thread_pool_run(thread_pool *pool, uint32_t count, thread_pool_job *job, void *context) {
    if (!is_pretended(pool) || count < 2) {
        __real_thread_pool_run(pool, count, job, context);
        return;
    }
    double began = (double)cpu_ns(), now = began, longest = 0;
    for (uint32_t index = 0; index < count; index++) {
        double before = now;
        job(context, index);
        now = (double)cpu_ns();
        longest = fmax(longest, now - before);
    }
    pretence.in_loops += now - began;
    pretence.uneven += fmax(0, longest - (now - began) / PRETENDED_THREADS);
}

static double time_steps(sim_world *world, thread_pool *pool, uint32_t ticks) {
    sim_use_engine(world, &(sim_engine){.pool = pool}, NULL);
    uint64_t began = cpu_ns();
    for (uint32_t tick = 0; tick < ticks; tick++) sim_step(world);
    double taken = (double)(cpu_ns() - began);
    sim_use_engine(world, &(sim_engine){0}, NULL);
    return taken;
}

// The shares are of a true single thread's tick, since work that is cut up for many costs a little more in all.
void measure_serial_share(sim_world *world, uint32_t ticks, bool is_judged) {
    double serial[ROUNDS], uneven[ROUNDS];
    pretence.pool = thread_pool_create(1);
    for (int round = 0; round < ROUNDS; round++) {
        double alone = time_steps(world, NULL, ticks);
        pretence.in_loops = pretence.uneven = 0;
        double cut_up = time_steps(world, pretence.pool, ticks);
        serial[round] = 100 * (cut_up - pretence.in_loops) / alone;
        uneven[round] = 100 * pretence.uneven / alone;
    }
    thread_pool_destroy(pretence.pool);
    pretence.pool = NULL;
    report("percent of one thread's tick outside parallel loops", quantile(serial, ROUNDS, 0.5),
           is_judged ? UNDER : NO_TARGET, 3);
    note("  and in jobs longer than a sixteenth of their loop", quantile(uneven, ROUNDS, 0.5));
}
