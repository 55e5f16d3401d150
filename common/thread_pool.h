// A parallel-for. The caller works too, and waits only for jobs that have begun, so a worker that the system keeps
// off its core delays nothing. A thread with nothing to do sleeps after a tenth of a millisecond.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct thread_pool thread_pool;
typedef void thread_pool_job(void *context, uint32_t index);

// `threads` counts the caller. Fewer start if the system allows no more.
thread_pool *thread_pool_create(uint32_t threads);
void thread_pool_destroy(thread_pool *pool);
uint32_t thread_pool_size(const thread_pool *pool);

// For a caller with more loops about to come. While it is set, an idle thread sleeps only after a millisecond.
void thread_pool_keep_awake(thread_pool *pool, bool awake);

// Runs job(context, 0) to job(context, count - 1) in any order. A NULL pool is one thread.
void thread_pool_run(thread_pool *pool, uint32_t count, thread_pool_job *job, void *context);
