// A connection to NATS that comes back by itself and never blocks the loop. Every call and every handler runs on the
// loop's thread. Messages arrive in order, but any may be lost: channel.h finds out when.
#pragma once

#include "common/failure.h"
#include "server/bus/access.h"

#include <uv.h>

enum { BUS_MAX_SUBJECTS = 2, BUS_SUBJECT_SIZE = 320 };

typedef struct bus bus;

typedef struct {
    uint32_t subject; // its place among the bus's subjects
    const uint8_t *bytes;
    size_t size;
    double waited; // seconds, for the loop
} bus_message;

typedef struct {
    bus_access access;
    const char *name; // as NATS's monitoring shows it
    char subjects[BUS_MAX_SUBJECTS][BUS_SUBJECT_SIZE];
    void *context;
    void (*connected)(void *context);
    void (*disconnected)(void *context);
    void (*message)(void *context, const bus_message *message);
} bus_def;

// Fails in a build without libnats.
bool bus_is_built(failure *why);
// Fails only for a file that cannot be used. A NATS that is absent or refuses is logged, and tried again.
bus *bus_open(uv_loop_t *loop, const bus_def *def, failure *why);
// Waits a moment for what has been published to leave. No handler is called again, and the loop frees it.
void bus_close(bus *self);

// Copies the bytes. They are dropped if there is no connection, or too much is waiting.
void bus_publish(bus *self, const char *subject, const void *bytes, size_t size);
