#include "common/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *required(void *memory) {
    if (memory) return memory;
    fputs("out of memory\n", stderr);
    abort();
}

void *memory_zeroed(size_t count, size_t size) { return required(calloc(count ? count : 1, size)); }

void *memory_resized(void *memory, size_t count, size_t size) {
    return required(reallocarray(memory, count ? count : 1, size));
}

char *memory_text_copy(const char *text) { return required(strdup(text)); }
