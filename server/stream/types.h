// The values that the stream shares with its parts and its callers.
#pragma once

#include "server/sim/sim.h"

typedef struct stream_viewer stream_viewer;

enum {
    STREAM_UPDATES_PER_SECOND = 20,
    STREAM_TICKS_PER_UPDATE = SIM_TICKS_PER_SECOND / STREAM_UPDATES_PER_SECOND,
    STREAM_LEAST_BUDGET = 8000, // bytes a second; a smaller budget is raised to this
};

typedef struct {
    uint32_t default_budget; // bytes a second, for a view that states none
    uint32_t budget_cap;     // a larger budget is lowered to this
    size_t headroom;         // bytes left writable before each frame, for the transport's header
} stream_def;

// The fields of a `view` message.
typedef struct {
    double x, y, width, height; // in units; it may reach beyond the world
    double pixels;              // the screen's width
    double budget;              // bytes a second, or 0 for the default
    bool debug;                 // adds water samples, paths and phase times
} stream_view;

typedef struct {
    uint8_t *bytes; // one whole msgpack message, or NULL if none waits
    size_t size;
} stream_frame;

// Totals since the stream was created, but for `viewers` and `tiles`, which are as of now.
typedef struct {
    uint32_t viewers, tiles;
    uint64_t frames, bytes;
    uint64_t frames_skipped; // for viewers that had not acknowledged or taken earlier ones
    uint64_t tiles_encoded;
} stream_statistics;
