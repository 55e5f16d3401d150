// A growing run of bytes. A zeroed buffer is empty and ready for use.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint8_t *bytes;
    size_t size, capacity;
} buffer;

// Makes room for `extra` more bytes and returns where they start. The caller adds what it wrote to `size`.
uint8_t *buffer_reserve(buffer *self, size_t extra);
void buffer_append(buffer *self, const void *bytes, size_t size);
// Appends text, and leaves a NUL after it that `size` does not count.
void buffer_printf(buffer *self, const char *format, ...) __attribute__((format(printf, 2, 3)));
void buffer_free(buffer *self);
