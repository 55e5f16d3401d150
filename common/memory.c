#include "common/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

static void *required(void *memory) {
    if (memory) return memory;
    fputs("out of memory\n", stderr);
    abort();
}

void *memory_zeroed(size_t count, size_t size) { return required(calloc(count ? count : 1, size)); }

void *memory_zeroed_huge(size_t count, size_t size) {
    const size_t huge_page = (size_t)2 << 20;
    size_t alignment = count * size >= huge_page ? huge_page : 64;
    size_t bytes = (count * size / alignment + 1) * alignment;
    void *memory = required(aligned_alloc(alignment, bytes));
    if (alignment == huge_page) madvise(memory, bytes, MADV_HUGEPAGE); // only advice, so failure changes nothing
    return memset(memory, 0, bytes);
}

void *memory_resized(void *memory, size_t count, size_t size) {
    return required(reallocarray(memory, count ? count : 1, size));
}

char *memory_text_copy(const char *text) { return required(strdup(text)); }
