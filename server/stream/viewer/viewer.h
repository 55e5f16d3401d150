// One viewer: its view, what it has been sent, and its next frame.
#pragma once

#include "common/allowance.h"
#include "common/memory.h"
#include "server/stream/viewer/coarse_turns.h"
#include "server/stream/viewer/connection.h"
#include "server/stream/viewer/flow_control.h"
#include "server/stream/viewer/viewer_tiles.h"

// A zeroed one has no view and has been sent nothing.
struct stream_viewer {
    size_t index; // in its stream's list
    stream_view view;
    bool has_view;
    uint32_t frames_to_replan;

    viewer_tiles viewer_tiles;
    coarse_turns coarse_turns;
    flow_control flow_control;
    allowance allowance;

    // The versions that it has been sent.
    uint64_t notices[NOTICE_COUNT], species[LOOK_SLOTS], species_version;
    uint64_t tick;                                                // of its last frame
    double framed_at, notices_due_at[NOTICE_COUNT], debug_due_at; // seconds

    buffer frame;
    size_t frame_start;
    bool frame_waits;
};

// What all viewers share in one update.
typedef struct {
    const tile_source *source;
    const stream_def *def;
    viewer_tiles_scratch *scratch;
    double now; // seconds
} viewer_update;

PREFETCHER viewer_fetch_early(const stream_viewer *self) {
    memory_fetch_early(self->viewer_tiles.tiles.bytes, self->viewer_tiles.tiles.size);
    memory_fetch_early(self->frame.bytes, self->frame.size);
}

void viewer_free(stream_viewer *self);
// Makes the viewer's next frame if it needs one, and counts it in `totals`.
void viewer_make_frame(stream_viewer *self, const viewer_update *update, stream_statistics *totals);
