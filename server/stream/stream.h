// Turns a world into each viewer's frames. It has no sockets and no clock: the caller passes the time in and carries
// the bytes out. One thread at a time may touch a stream and its viewers.
//
//     if (stream_update(stream, world, speed, now))
//         for each connection: if (stream_has_frame(viewer)) ask to write, then send stream_take_frame(viewer)
#pragma once

#include "common/failure.h"
#include "server/sim/sim.h"
#include "server/stream/source.h"
#include "server/stream/types.h"
#include "server/stream/viewer/connection.h"

typedef struct stream stream;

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

// Call it after every tick or batch of ticks, and at least 20 times a second while a paused or slowed world has
// viewers. It keeps its own rate: a call that comes too soon, or with no viewers, only returns false.
// Otherwise it makes the viewers' frames and returns true. `world` is the same world every time. `speed` is 1 at 60
// ticks a second and 0 when paused. `now_ns` is any clock that never goes back.
bool stream_update(stream *self, const sim_world *world, double speed, uint64_t now_ns);
// A stream's first update counts the whole sea at once. To spread that over a few ticks instead, call this after each
// until it returns true, and only then update.
bool stream_survey(stream *self, const sim_world *world);
// Food has been dropped there. The slower tile tiers then show it in the next update, and not only in their turn.
void stream_note_food(stream *self, vec2 position);
// Call it after an input, whose records the next tick replaces: it may have brought a founder from the open ocean.
void stream_note_arrivals(stream *self, const sim_world *world);

// While a stream is relayed to gateways, it is updated even with no viewers of its own.
void stream_set_relayed(stream *self, bool relayed);
// The tiles of the world. Ask for them only straight after an update.
const tile_source *stream_source(const stream *self);
// For a stream whose world is elsewhere: makes the viewers' frames from the source's newest update.
void stream_update_from(stream *self, const tile_source *source, uint64_t now_ns);

// The shoals that were most worth a look at the latest census, the best first. Returns how many.
size_t stream_sights(const stream *self, scene_sight found[SCENE_MAX_SIGHTS]);

stream_statistics stream_statistics_of(const stream *self);
