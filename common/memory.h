// Allocation that never returns NULL: out of memory ends the process, and the store makes that safe.
// Check any size that comes from outside before asking for it.
#pragma once

#include <stddef.h>

// For a function that only prefetches: unless it is inlined first, GCC finds that it has no effect and drops the call.
#define PREFETCHER __attribute__((always_inline)) static inline void

PREFETCHER memory_fetch_early(const void *start, size_t size) {
    for (size_t at = 0; at < size; at += 64) __builtin_prefetch((const char *)start + at);
}

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

// Says that memory ran out, and ends the process with status 1.
_Noreturn void memory_exhausted(void);
// Call first in main. Libraries abort without a word when they get no memory, as libuv does for a thread's stack.
void memory_explain_aborts(void);
// For what a library has allocated, where NULL can only mean that memory ran out.
void *memory_required(void *allocated) __attribute__((returns_nonnull));

void *memory_uninitialised(size_t size) __attribute__((returns_nonnull));
void *memory_zeroed(size_t count, size_t size) __attribute__((returns_nonnull));
// For a large array that is read at random: aligned to cache lines, and on huge pages where the system has them.
void *memory_zeroed_huge(size_t count, size_t size) __attribute__((returns_nonnull));
// For a large array that may never fill: on huge pages too, and those that nothing touches cost nothing.
void *memory_zeroed_sparse(size_t count, size_t size) __attribute__((returns_nonnull));
void *memory_resized(void *memory, size_t count, size_t size) __attribute__((returns_nonnull));
char *memory_text_copy(const char *text) __attribute__((returns_nonnull));
