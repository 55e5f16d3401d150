#include "common/buffer.h"

#include "common/memory.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

uint8_t *buffer_reserve(buffer *self, size_t extra) {
    size_t needed = self->size + extra;
    if (!self->bytes || needed > self->capacity) {
        self->capacity = needed > 2 * self->capacity ? needed : 2 * self->capacity;
        self->bytes = memory_resized(self->bytes, self->capacity, 1);
    }
    return self->bytes + self->size;
}

void buffer_append(buffer *self, const void *bytes, size_t size) {
    if (size == 0) return;
    memcpy(buffer_reserve(self, size), bytes, size);
    self->size += size;
}

void buffer_printf(buffer *self, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (length < 0) return;
    char *end = (char *)buffer_reserve(self, (size_t)length + 1);
    va_start(arguments, format);
    self->size += (size_t)vsnprintf(end, (size_t)length + 1, format, arguments);
    va_end(arguments);
}

void buffer_free(buffer *self) {
    free(self->bytes);
    *self = (buffer){0};
}
