#include "common/memory.h"

#include <errno.h>
#include <signal.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/uio.h>
#include <unistd.h>

// Allocates nothing, and is safe in a signal handler.
void memory_exhausted(void) {
    static char message[] = ": out of memory: raise the memory limit, or use a smaller world\n";
    const struct iovec line[] = {{program_invocation_short_name, strlen(program_invocation_short_name)},
                                 {message, sizeof message - 1}};
    while (writev(STDERR_FILENO, line, COUNT_OF(line)) < 0 && errno == EINTR) continue;
    _exit(EXIT_FAILURE);
}

static void on_abort(int number) {
    if (errno == ENOMEM) memory_exhausted();
    raise(number); // with its default action again, since systemd's watchdog ends a process by this signal
}

void memory_explain_aborts(void) {
    sigaction(SIGABRT, &(struct sigaction){.sa_handler = on_abort, .sa_flags = SA_RESETHAND}, NULL);
}

void *memory_required(void *allocated) {
    if (!allocated) memory_exhausted();
    return allocated;
}

void *memory_uninitialised(size_t size) { return memory_required(malloc(size ? size : 1)); }

void *memory_zeroed(size_t count, size_t size) { return memory_required(calloc(count ? count : 1, size)); }

static const size_t huge_page = (size_t)2 << 20;

// For those that lie wholly inside. It is only advice, so failure changes nothing.
static void *prefer_huge_pages(void *memory, size_t size) {
    size_t skipped = -(uintptr_t)memory % huge_page;
    if (size >= skipped + huge_page)
        madvise((char *)memory + skipped, (size - skipped) / huge_page * huge_page, MADV_HUGEPAGE);
    return memory;
}

void *memory_zeroed_huge(size_t count, size_t size) {
    size_t alignment = count * size >= huge_page ? huge_page : 64;
    size_t bytes = (count * size / alignment + 1) * alignment;
    return memset(prefer_huge_pages(memory_required(aligned_alloc(alignment, bytes)), bytes), 0, bytes);
}

void *memory_zeroed_sparse(size_t count, size_t size) {
    return prefer_huge_pages(memory_zeroed(count, size), count * size);
}

void *memory_resized(void *memory, size_t count, size_t size) {
    return memory_required(reallocarray(memory, count ? count : 1, size));
}

char *memory_text_copy(const char *text) { return memory_required(strdup(text)); }
