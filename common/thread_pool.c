#include "common/thread_pool.h"
#include "common/clock.h"

#include "common/memory.h"

#include <assert.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>

static const double spin_seconds = 1e-4, awake_seconds = 1e-3;

struct thread_pool {
    pthread_mutex_t lock; // guards everything below
    pthread_cond_t work_arrived, work_finished;
    thread_pool_job *job;
    void *context;
    uint32_t first, end; // the jobs not yet begun
    uint32_t unfinished;
    atomic_uint loops_begun, loops_finished; // also read without the lock
    atomic_bool kept_awake;
    bool stopping;
    uint32_t worker_count;
    pthread_t workers[];
};

// Waking a thread takes longer than most waits within a tick, so it first watches a counter for a moment.
static void spin_until_changed(thread_pool *pool, const atomic_uint *counter) {
    unsigned before = *counter;
    pthread_mutex_unlock(&pool->lock);
    double began = clock_seconds();
    while (*counter == before && clock_seconds() < began + spin_seconds) continue;
    // On a contested core, spinning would use up the thread's turn, and it would then lose the core in mid-job.
    while (*counter == before && pool->kept_awake && clock_seconds() < began + awake_seconds) sched_yield();
    pthread_mutex_lock(&pool->lock);
}

// The caller takes jobs from the front and workers from the back, so each meets the same data in successive loops.
static void run_jobs(thread_pool *pool, bool from_front) {
    while (pool->first < pool->end) {
        // Taking the lock from another core is slow, so jobs are taken in batches, which shrink toward the end.
        uint32_t count = 1 + (pool->end - pool->first) / (4 * (pool->worker_count + 1));
        uint32_t first = from_front ? pool->first : pool->end - count;
        if (from_front)
            pool->first += count;
        else
            pool->end -= count;
        thread_pool_job *job = pool->job;
        void *context = pool->context;
        pthread_mutex_unlock(&pool->lock);
        for (uint32_t index = first; index < first + count; index++) job(context, index);
        pthread_mutex_lock(&pool->lock);
        assert(pool->unfinished >= count);
        pool->unfinished -= count;
        if (pool->unfinished > 0) continue;
        pool->loops_finished++;
        pthread_cond_signal(&pool->work_finished);
    }
}

static void *work(void *argument) {
    thread_pool *pool = argument;
    pthread_mutex_lock(&pool->lock);
    while (!pool->stopping) {
        if (pool->first == pool->end) pthread_cond_wait(&pool->work_arrived, &pool->lock);
        run_jobs(pool, false);
        spin_until_changed(pool, &pool->loops_begun);
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

thread_pool *thread_pool_create(uint32_t threads) {
    thread_pool *pool = memory_zeroed(1, sizeof *pool + threads * sizeof(pthread_t));
    pthread_mutexattr_t briefly_held;
    pthread_mutexattr_init(&briefly_held);
    pthread_mutexattr_settype(&briefly_held, PTHREAD_MUTEX_ADAPTIVE_NP);
    pthread_mutex_init(&pool->lock, &briefly_held);
    pthread_mutexattr_destroy(&briefly_held);
    pthread_cond_init(&pool->work_arrived, NULL);
    pthread_cond_init(&pool->work_finished, NULL);
    while (pool->worker_count + 1 < threads &&
           pthread_create(&pool->workers[pool->worker_count], NULL, work, pool) == 0)
        pool->worker_count++;
    return pool;
}

void thread_pool_destroy(thread_pool *pool) {
    if (!pool) return;
    pthread_mutex_lock(&pool->lock);
    pool->stopping = true;
    pthread_cond_broadcast(&pool->work_arrived);
    pthread_mutex_unlock(&pool->lock);
    for (uint32_t i = 0; i < pool->worker_count; i++) pthread_join(pool->workers[i], NULL);
    pthread_cond_destroy(&pool->work_finished);
    pthread_cond_destroy(&pool->work_arrived);
    pthread_mutex_destroy(&pool->lock);
    free(pool);
}

uint32_t thread_pool_size(const thread_pool *pool) { return pool ? pool->worker_count + 1 : 1; }

void thread_pool_keep_awake(thread_pool *pool, bool awake) {
    if (pool) pool->kept_awake = awake;
}

void thread_pool_run(thread_pool *pool, uint32_t count, thread_pool_job *job, void *context) {
    if (thread_pool_size(pool) == 1 || count < 2) {
        for (uint32_t index = 0; index < count; index++) job(context, index);
        return;
    }
    pthread_mutex_lock(&pool->lock);
    assert(pool->unfinished == 0); // one loop at a time, and no job may begin another
    pool->job = job;
    pool->context = context;
    pool->first = 0;
    pool->end = pool->unfinished = count;
    pool->loops_begun++;
    pthread_cond_broadcast(&pool->work_arrived);
    run_jobs(pool, true);
    if (pool->unfinished > 0) spin_until_changed(pool, &pool->loops_finished);
    while (pool->unfinished > 0) pthread_cond_wait(&pool->work_finished, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
}
