// Turns a world into each viewer's frames. It has no sockets and no clock: the caller passes the time in and carries
// the bytes out. One thread at a time may touch a stream and its viewers.
//
//     if (stream_update(stream, world, speed, now))
//         for each connection: if (stream_has_frame(viewer)) ask to write, then send stream_take_frame(viewer)
#pragma once

#include "common/failure.h"
#include "server/sim/sim.h"
#include "server/stream/source.h"

typedef struct stream stream;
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
    bool debug;                 // adds water samples, routes and phase times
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

stream_def stream_default_def(void);
stream *stream_create(const stream_def *def);
// Removes the viewers that are left.
void stream_destroy(stream *self);
// Takes effect for every viewer at the next update.
void stream_set_budgets(stream *self, uint32_t default_budget, uint32_t budget_cap);
// Lets updates encode on the threads that step the world, which are idle then. The bytes are the same.
void stream_use_pool(stream *self, thread_pool *pool);

// A viewer gets no frames until it has a view.
stream_viewer *stream_add_viewer(stream *self);
void stream_remove_viewer(stream *self, stream_viewer *viewer);
// Refuses a number that is not finite, a size that is not positive and a negative budget, and keeps the old view.
bool stream_set_view(stream_viewer *viewer, const stream_view *view, failure *why);
// Covers `seq` and all earlier frames. Refuses a frame that was never sent; a repeated ack is harmless.
bool stream_ack(stream_viewer *viewer, uint64_t seq, failure *why);

// Call it after every tick or batch of ticks, and at least 20 times a second while a paused or slowed world has
// viewers. It keeps its own pace: a call that comes too soon, or with no viewers, only returns false.
// Otherwise it makes the viewers' frames and returns true. `world` is the same world every time. `speed` is 1 at 60
// ticks a second and 0 when paused. `now_ns` is any clock that never goes back.
bool stream_update(stream *self, const sim_world *world, double speed, uint64_t now_ns);
// Food has been dropped there. The slower tiers then show it in the next update, and not only in their turn.
void stream_note_food(stream *self, vec2 position);

// While a stream is relayed to gateways, it is updated even with no viewers of its own.
void stream_set_relayed(stream *self, bool relayed);
// The tiles of the world. Ask for them only straight after an update.
const tile_source *stream_source(const stream *self);
// For a stream whose world is elsewhere: makes the viewers' frames from the source's newest update.
void stream_update_from(stream *self, const tile_source *source, uint64_t now_ns);

bool stream_has_frame(const stream_viewer *viewer);
// A frame that is taken must be sent, since the next builds on it; its bytes hold until the next update. While one
// is left waiting no other is made, so nothing ever queues.
stream_frame stream_take_frame(stream_viewer *viewer);

stream_statistics stream_statistics_of(const stream *self);
