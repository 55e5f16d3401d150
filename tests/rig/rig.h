// A real world, stream and decoders on a made-up clock, joined by links of a chosen speed and delay.
// Anything that is refused ends the process with its reason.
#pragma once

#include "common/random.h"
#include "protocol/frame/decoder.h"
#include "server/stream/stream.h"

enum { RIG_MAX_WATCHERS = 8, RIG_MAX_IN_FLIGHT = 32 };

typedef struct {
    stream_viewer *viewer;
    frame_decoder *decoder;
    stream_view view;

    double link_rate;  // bytes a second; 0 for no limit
    double round_trip; // seconds
    bool stalled;      // it acknowledges nothing

    stream_frame frame; // of the latest update, already decoded; empty if it got none
    uint64_t frames, bytes;
    double worst_lag; // the longest that any frame spent on the link, in seconds

    double link_free_at, ack_due_at[RIG_MAX_IN_FLIGHT];
    uint64_t acked;
} watcher;

typedef struct {
    sim_world *world;
    stream *stream;
    double speed; // of the world; 0 pauses it
    double now;   // seconds
    double ticks_owed;
    watcher watchers[RIG_MAX_WATCHERS];
    size_t watcher_count;
} rig;

rig *rig_create(const sim_world_def *def);
// The same, with default settings.
rig *rig_of(uint32_t fish, uint64_t seed);
void rig_destroy(rig *self);

watcher *rig_watch(rig *self, stream_view view);
void rig_look(watcher *who, stream_view view);
sim_outcome rig_apply(rig *self, sim_input input);

// Runs until the stream's next update, and delivers its frames.
void rig_update(rig *self);
void rig_run(rig *self, double seconds);

// A 16:9 view of a screen 1,920 pixels wide.
stream_view rig_view(vec2 centre, double width, double budget);
stream_view rig_whole_sea(const rig *self, double budget);
vec2 rig_centre(const rig *self);

// The sight with the most fish in a watcher's scene, which must have one.
scene_sight rig_largest_sight(watcher *who);
// The animals that a watcher's tiles show in an area, singly or in clusters, as a share of those that are there.
double rig_share_shown(const rig *self, watcher *who, rect area);

// Now and then pans, zooms, changes a budget, stalls a watcher, changes the world's speed or sends it a command.
void rig_meddle(rig *self, random_stream *dice);
