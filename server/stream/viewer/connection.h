// What a connection does with its viewer.
#pragma once

#include "common/failure.h"
#include "server/stream/types.h"

// Refuses a number that is not finite, a size that is not positive and a negative budget, and keeps the old view.
bool stream_set_view(stream_viewer *viewer, const stream_view *view, failure *why);
// Covers `seq` and all earlier frames. Refuses a frame that was never sent; a repeated ack is harmless.
bool stream_ack(stream_viewer *viewer, uint64_t seq, failure *why);

bool stream_has_frame(const stream_viewer *viewer);
// A frame that is taken must be sent, since the next builds on it; its bytes hold until the next update. While one
// is left waiting no other is made, so nothing ever queues.
stream_frame stream_take_frame(stream_viewer *viewer);
