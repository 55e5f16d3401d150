#include "server/stream/viewer/viewer.h"

#include <inttypes.h>

// Shares of the budget. The allowance refills a little under it, so that a burst is made up for within five seconds,
// and the plan leaves part of the refill for the keyframes of a moving view.
static const float refill_share = 0.9f, burst_share = 0.5f, planned_share = 0.7f, overview_share = 0.03f;
// The longest wait between two deltas of a tile, and so how much of their rate a single frame can need.
static const float reserve_seconds = 0.25f;
// Bytes a second that go on other things than tiles.
static const float envelope_rate = 1400, debug_rate = 4500;
static const float least_margin = 64, margin_share = 0.025f;
static const double heartbeat_seconds = 1, overview_seconds = 2.5, debug_seconds = 1;

enum {
    REPLAN_FRAMES = 10,
    LIST_HEADER_BYTES = 40, // the keys and counts of a frame's three lists
    KEPT_FRAME_CAPACITY = 16384,
};

void viewer_free(stream_viewer *self) {
    buffer_free(&self->holdings.tiles);
    buffer_free(&self->frame);
}

bool stream_set_view(stream_viewer *viewer, const stream_view *view, failure *why) {
    if (!isfinite(view->x + view->width) || !isfinite(view->y + view->height) || !isfinite(view->pixels) ||
        !isfinite(view->budget))
        return fail(why, FAILURE_BAD_REQUEST, "a view's numbers must be finite");
    if (view->width <= 0 || view->height <= 0 || view->pixels <= 0) {
        return fail(why, FAILURE_BAD_REQUEST, "a view's width, height and pixels must be above 0, not %g, %g and %g",
                    view->width, view->height, view->pixels);
    }
    if (view->budget < 0)
        return fail(why, FAILURE_BAD_REQUEST, "a view's budget is in bytes a second, and cannot be %g", view->budget);
    viewer->view = *view;
    viewer->has_view = true;
    viewer->frames_to_replan = 0;
    return true;
}

bool stream_ack(stream_viewer *viewer, uint64_t seq, failure *why) {
    uint64_t newest = viewer->pace.sent - viewer->frame_waits;
    if (seq > newest) {
        return fail(why, FAILURE_BAD_REQUEST, "frame %" PRIu64 " has not been sent; the newest is %" PRIu64, seq,
                    newest);
    }
    pace_note_acked(&viewer->pace, seq);
    return true;
}

bool stream_has_frame(const stream_viewer *viewer) { return viewer->frame_waits; }

stream_frame stream_take_frame(stream_viewer *viewer) {
    if (!viewer->frame_waits) return (stream_frame){0};
    viewer->frame_waits = false;
    return (stream_frame){viewer->frame.bytes + viewer->frame_start, viewer->frame.size - viewer->frame_start};
}

static float budget_of(const stream_view *view, const stream_def *def) {
    return (float)fmax(fmin(view->budget > 0 ? view->budget : def->default_budget, def->budget_cap),
                       STREAM_LEAST_BUDGET);
}

static float within(double value, float extent) { return (float)fmin(fmax(value, 0), extent); }

// The part of the sea within `margin` of the view.
static rect area_of(const stream_view *view, double margin, const bulletin *sea) {
    return (rect){within(view->x - margin, sea->width), within(view->y - margin, sea->height),
                  within(view->x + view->width + margin, sea->width),
                  within(view->y + view->height + margin, sea->height)};
}

static void replan(stream_viewer *self, const viewer_update *update, float rate, allowance_rule rule) {
    const stream_view *view = &self->view;
    const bulletin *sea = update->source->bulletin;
    float planned_rate = rate * planned_share - envelope_rate - (view->debug ? debug_rate : 0);
    plan_request request = {
        .sea = sea,
        .view = area_of(view, 0, sea),
        .area = area_of(view, fmax(least_margin, margin_share * view->width), sea),
        .zoom = within(view->pixels / view->width, 1000),
        .rate = planned_rate,
        .largest_keyframe = (float)rule.size - planned_rate * reserve_seconds,
    };
    holdings_replan(&self->holdings, request, update->scratch);
    self->frames_to_replan = REPLAN_FRAMES;
}

static bool send_notice(stream_viewer *self, const bulletin *sea, notice_kind kind, draft_urgency urgency,
                        draft *frame) {
    const encoded *notice = &sea->notices[kind];
    if (self->notices[kind] == notice->version || !draft_pay(frame, notice->bytes.size, urgency)) return false;
    draft_add_key(frame, &notice->bytes);
    self->notices[kind] = notice->version;
    return true;
}

static void send_species(stream_viewer *self, const bulletin *sea, draft *frame) {
    if (self->species_version == sea->species_version) return;
    draft_open_list(frame, "species");
    uint32_t slot = 0;
    for (; slot < LOOK_SLOTS; slot++) {
        const encoded *look = &sea->species[slot];
        if (self->species[slot] == look->version) continue;
        if (!draft_pay(frame, look->bytes.size, DRAFT_CAN_WAIT)) break;
        draft_add_items(frame, &look->bytes, 1);
        self->species[slot] = look->version;
    }
    draft_close_list(frame);
    if (slot == LOOK_SLOTS) self->species_version = sea->species_version;
}

static void send_debug(stream_viewer *self, const viewer_update *update, draft *frame) {
    const tile_source *source = update->source;
    if (!self->view.debug || update->now < self->debug_due_at) return;
    rect area = area_of(&self->view, 0, source->bulletin);
    const buffer *debug = source->debug(source->context, (uint32_t)self->index, area);
    bool paid = debug && draft_pay(frame, debug->size, DRAFT_CAN_WAIT);
    if (paid) draft_add_key(frame, debug);
    self->debug_due_at = update->now + (paid ? debug_seconds : debug_seconds / 4);
}

static void write_contents(stream_viewer *self, const viewer_update *update, float rate, draft *frame) {
    const bulletin *sea = update->source->bulletin;
    send_notice(self, sea, NOTICE_CLOCK, DRAFT_URGENT, frame);
    send_notice(self, sea, NOTICE_EVENTS, DRAFT_CAN_WAIT, frame);
    send_notice(self, sea, NOTICE_POPULATIONS, DRAFT_CAN_WAIT, frame);
    send_species(self, sea, frame);
    holdings_write(&self->holdings, update->source, frame);
    send_debug(self, update, frame);
    if (update->now >= self->overview_due_at && send_notice(self, sea, NOTICE_OVERVIEW, DRAFT_CAN_WAIT, frame)) {
        double size = (double)sea->notices[NOTICE_OVERVIEW].bytes.size;
        self->overview_due_at = update->now + fmax(overview_seconds, size / (rate * overview_share));
    }
}

static draft begin_frame(stream_viewer *self, const viewer_update *update, allowance_rule rule) {
    // The keyframes of a new view need far more room than the frames that follow.
    if (self->frame.capacity > KEPT_FRAME_CAPACITY + 8 * self->frame.size) buffer_free(&self->frame);
    self->frame.size = 0;
    buffer_reserve(&self->frame, update->def->headroom);
    self->frame.size = self->frame_start = update->def->headroom;
    draft frame = draft_begin(&self->frame, self->pace.sent + 1, update->source->bulletin->tick);
    // What was spent under a larger budget is not held against a smaller one.
    self->allowance.spent = fmin(self->allowance.spent, rule.size);
    frame.credit = (float)allowance_left(&self->allowance, rule, update->now);
    frame.reserve = min_f(holdings_rate(&self->holdings) * reserve_seconds, (float)rule.size / 2);
    frame.room = pace_room(&self->pace);
    return frame;
}

void viewer_make_frame(stream_viewer *self, const viewer_update *update, stream_statistics *totals) {
    if (!self->has_view) return;
    float budget = budget_of(&self->view, update->def);
    if (!pace_begin_update(&self->pace, budget) || self->frame_waits) {
        totals->frames_skipped++;
        return;
    }
    float rate = pace_rate(&self->pace, budget);
    allowance_rule rule = {max_f(rate * burst_share, STREAM_LEAST_BUDGET), rate * refill_share};
    if (!self->frames_to_replan) replan(self, update, rate, rule);
    self->frames_to_replan--;

    draft frame = begin_frame(self, update, rule);
    if (!draft_pay(&frame, draft_size(&frame) + LIST_HEADER_BYTES, DRAFT_URGENT)) return;
    write_contents(self, update, rate, &frame);
    uint64_t tick = update->source->bulletin->tick;
    if (draft_is_bare(&frame) && tick == self->tick && update->now < self->framed_at + heartbeat_seconds) return;

    draft_finish(&frame);
    self->allowance = (allowance){rule.size - frame.credit, update->now};
    pace_note_sent(&self->pace, draft_size(&frame));
    self->tick = tick;
    self->framed_at = update->now;
    self->frame_waits = true;
    totals->frames++;
    totals->bytes += draft_size(&frame);
}
