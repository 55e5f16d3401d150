#include "server/stream/viewer/flow_control.h"

#include "server/stream/types.h"

// What got through lately can get through again: in a round trip and this many updates more.
static const float memory_updates = 6;
static const float first_room = 2500; // bytes
static const float first_growth = 0.04f;
// A queue that stood for a whole round means a slow link. One that emptied was only a busy moment at the far end.
enum { STANDING_QUEUE = 3, LONGEST_ROUND_TRIP_QUEUE = 8 };

static uint64_t total_at(const flow_control *self, uint64_t seq) { return self->totals[seq % (FLOW_WINDOW + 1)]; }

static float share_kept(const flow_control *self) { return 1 - 1 / (memory_updates + (float)self->round_trip_queue); }

static void judge_round(flow_control *self, float budget) {
    float delivered = (float)(total_at(self, self->acked) - self->round_total);
    bool first_round = !self->round_total;
    self->round_trip_queue = min_u(self->round_queue, first_round ? LONGEST_ROUND_TRIP_QUEUE : self->round_trip_queue);
    if (self->round_queue >= self->round_trip_queue + STANDING_QUEUE) {
        // Nothing at all is a stalled reader, which says nothing of its link.
        if (delivered > 0) self->limit = max_f(min_f(delivered, flow_rate(self, budget) * 0.9f), STREAM_LEAST_BUDGET);
        self->growth = first_growth;
        // A queue that outlasts every cut may be a round trip that has grown.
        if (self->limit == STREAM_LEAST_BUDGET && self->round_trip_queue < LONGEST_ROUND_TRIP_QUEUE)
            self->round_trip_queue++;
    } else if (self->limit > 0) {
        self->limit *= 1 + self->growth;
        self->growth = min_f(self->growth * 1.5f, 1);
        if (self->limit >= budget) self->limit = 0;
    }
    self->round_total = total_at(self, self->acked);
}

bool flow_begin_update(flow_control *self, float budget) {
    uint32_t queue = (uint32_t)(self->sent - self->acked);
    self->update++;
    self->lately *= share_kept(self);
    // Until the first acknowledgement the queue is only filling the round trip.
    if (self->acked) {
        self->round_queue = self->round_updates ? min_u(self->round_queue, queue) : queue;
        self->round_updates = (self->round_updates + 1) % STREAM_UPDATES_PER_SECOND;
        if (!self->round_updates) judge_round(self, budget);
    }
    return queue <= LONGEST_ROUND_TRIP_QUEUE || (queue < FLOW_WINDOW && flow_room(self) > -first_room);
}

float flow_rate(const flow_control *self, float budget) {
    return self->limit > 0 ? min_f(self->limit, budget) : budget;
}

float flow_room(const flow_control *self) {
    return first_room + self->lately - (float)(total_at(self, self->sent) - total_at(self, self->acked));
}

void flow_note_sent(flow_control *self, uint64_t size) {
    uint64_t total = total_at(self, self->sent) + size;
    self->totals[++self->sent % (FLOW_WINDOW + 1)] = total;
    self->sent_in[self->sent % (FLOW_WINDOW + 1)] = self->update;
}

// A frame is forgotten for as long as it queued, too. Or a large one that crawled through would vouch for the next.
void flow_note_acked(flow_control *self, uint64_t seq) {
    for (; self->acked < seq; self->acked++) {
        uint32_t updates = self->update - self->sent_in[(self->acked + 1) % (FLOW_WINDOW + 1)];
        uint32_t queued = updates - min_u(updates, self->round_trip_queue + 1);
        float size = (float)(total_at(self, self->acked + 1) - total_at(self, self->acked));
        self->lately += queued ? size * powf(share_kept(self), (float)queued) : size;
    }
}
