// The tiles that one viewer holds or should hold, and the pieces that bring it from the one to the other.
#pragma once

#include "server/stream/viewer/draft.h"
#include "server/stream/viewer/plan.h"

// A zeroed one is empty and ready for use.
typedef struct {
    buffer tiles;    // planned_tile: the wanted ones, the most urgent first, and then those on their way out
    float held_rate; // of the tiles of animals that it holds and wants, before correction
    // Bytes lately, each forgotten gradually.
    float expected[COST_KINDS], measured[COST_KINDS];
} holdings;

// Room to work in, which any number of viewers can share. A zeroed one is ready for use.
typedef struct {
    buffer patches, plan;
} holdings_scratch;

// Fills in the request's corrections and earlier plan. With no area, nothing is wanted.
void holdings_replan(holdings *self, plan_request request, holdings_scratch *scratch);
// The bytes a second that the tiles now held should cost.
float holdings_rate(const holdings *self);
// Writes the frame's `tiles` and `drop`.
void holdings_write(holdings *self, const tile_source *source, draft *frame);
