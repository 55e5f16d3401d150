// How the server is doing: its health, its clock and /api/status.
#pragma once

#include "server/app/clock/tick_loop.h"
#include "server/net/net.h"
#include "server/stream/stream.h"

typedef struct {
    uint32_t gateways, viewers, downloads;
    uint64_t bytes_published;
} gateway_totals;

typedef struct {
    const tick_loop *clock;
    const stream *stream;
    const net_server *net;
    gateway_totals gateways; // the relay keeps them
    double started;
    // From the latest review:
    double reviewed_at, bytes_per_second;
    uint64_t bytes_sent, saved_tick;
    uint32_t seconds_unsaved;
    bool was_healthy;
} monitor;

void monitor_start(monitor *self, const tick_loop *clock, const stream *frames, const net_server *net);
// Call it once a second. Logs changes of health.
void monitor_review(monitor *self);

// A pause and a night's rest are on purpose, and count as ticking.
bool monitor_is_ticking(const monitor *self, failure *why);
bool monitor_is_healthy(const monitor *self, failure *why);

json_t *monitor_status(const monitor *self);
// The `clock` message.
json_t *monitor_clock(const monitor *self);
