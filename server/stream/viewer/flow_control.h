// Learns from a viewer's acknowledgements how much its link can carry. The kernel would buffer megabytes for a slow
// reader, and put it many seconds behind.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { FLOW_WINDOW = 12 }; // frames that may be unacknowledged: 600 ms of round trip

// A zeroed one is ready for use.
typedef struct {
    uint64_t sent, acked;              // the newest seq of each
    uint64_t totals[FLOW_WINDOW + 1];  // bytes up to and including a frame, by its seq
    uint32_t sent_in[FLOW_WINDOW + 1]; // the update in which a frame was made, by its seq
    uint32_t update;
    float lately; // bytes acknowledged, each forgotten gradually
    float limit;  // bytes a second, or 0 while the link keeps up
    float growth; // of the limit, in the next round without a queue

    // A link is judged in rounds of a second.
    uint32_t round_updates;
    uint64_t round_total;      // the bytes acknowledged when it began
    uint32_t round_queue;      // the fewest unacknowledged frames in it
    uint32_t round_trip_queue; // the same, for the round trip alone
} flow_control;

// Call it once in each update. Returns false if too much is unacknowledged, and no frame is to be made.
bool flow_begin_update(flow_control *self, float budget);
// The budget, or less for a link that cannot carry it.
float flow_rate(const flow_control *self, float budget);
// How many more bytes are known to get through within a second. What can wait, waits while this is not positive.
float flow_room(const flow_control *self);

void flow_note_sent(flow_control *self, uint64_t size);
// `seq` is at most `sent`.
void flow_note_acked(flow_control *self, uint64_t seq);
