// The tiles that one viewer holds or should hold, and the pieces that bring it from the one to the other.
#pragma once

#include "server/stream/viewer/frame_writer.h"
#include "server/stream/viewer/plan.h"

// A zeroed one is empty and ready for use.
typedef struct {
    buffer tiles;    // planned_tile: the wanted ones, the most urgent first, and then those on their way out
    float held_rate; // of the tiles of animals that it holds and wants, before correction
    // Bytes lately, each forgotten gradually.
    float expected[COST_KINDS], measured[COST_KINDS];
} viewer_tiles;

// Room to work in, which any number of viewers can share. A zeroed one is ready for use.
typedef struct {
    buffer patches, plan;
} viewer_tiles_scratch;

// Fills in the request's corrections and earlier plan. With no area, nothing is wanted.
void viewer_tiles_replan(viewer_tiles *self, plan_request request, viewer_tiles_scratch *scratch);
// The bytes a second that the tiles now held should cost.
float viewer_tiles_rate(const viewer_tiles *self);
// Writes the frame's `tiles` and `drop`.
void viewer_tiles_write(viewer_tiles *self, const tile_source *source, frame_writer *frame);
