#include "server/stream/viewer/viewer.h"

#include <inttypes.h>

// Shares of the budget. The allowance refills a little under it, so that a burst is made up for within five seconds,
// and the plan leaves part of the refill for the keyframes of a moving view.
static const float refill_share = 0.9f, burst_share = 0.5f, planned_share = 0.7f, census_share = 0.03f;
// The longest wait between two deltas of a tile, and so how much of their rate a single frame can need.
static const float reserve_seconds = 0.25f;
// Bytes a second that go on other things than tiles.
static const float envelope_rate = 1400, debug_rate = 4500;
static const float least_margin = 64, margin_share = 0.025f;
static const double heartbeat_seconds = 1, sights_seconds = 2, overview_seconds = 2.5, debug_seconds = 1;

enum {
    REPLAN_FRAMES = 10,
    LIST_HEADER_BYTES = 40, // the keys and counts of a frame's three lists
    KEPT_FRAME_CAPACITY = 16384,
};

void viewer_free(stream_viewer *self) {
    buffer_free(&self->viewer_tiles.tiles);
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
    uint64_t newest = viewer->flow_control.sent - viewer->frame_waits;
    if (seq > newest) {
        return fail(why, FAILURE_BAD_REQUEST, "frame %" PRIu64 " has not been sent; the newest is %" PRIu64, seq,
                    newest);
    }
    flow_note_acked(&viewer->flow_control, seq);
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
static rect area_of(const stream_view *view, double margin, const whole_sea *sea) {
    return (rect){within(view->x - margin, sea->width), within(view->y - margin, sea->height),
                  within(view->x + view->width + margin, sea->width),
                  within(view->y + view->height + margin, sea->height)};
}

static void replan(stream_viewer *self, const viewer_update *update, float rate, allowance_rule rule) {
    const stream_view *view = &self->view;
    const whole_sea *sea = update->source->whole_sea;
    float planned_rate = rate * planned_share - envelope_rate - (view->debug ? debug_rate : 0);
    plan_request request = {
        .sea = sea,
        .view = area_of(view, 0, sea),
        .area = area_of(view, fmax(least_margin, margin_share * view->width), sea),
        .zoom = within(view->pixels / view->width, 1000),
        .rate = planned_rate,
        .largest_keyframe = (float)rule.size - planned_rate * reserve_seconds,
    };
    viewer_tiles_replan(&self->viewer_tiles, request, update->scratch);
    self->frames_to_replan = REPLAN_FRAMES;
}

static bool send_notice(stream_viewer *self, const whole_sea *sea, notice_kind kind, frame_urgency urgency,
                        frame_writer *frame) {
    const encoded *notice = &sea->notices[kind];
    if (self->notices[kind] == notice->version || !frame_writer_pay(frame, notice->bytes.size, urgency)) return false;
    frame_writer_add_key(frame, &notice->bytes);
    self->notices[kind] = notice->version;
    return true;
}

// For a notice that changes with every census: it waits at least `seconds`, and longer on a small rate.
static void send_paced(stream_viewer *self, const viewer_update *update, notice_kind kind, double seconds, float rate,
                       frame_writer *frame) {
    const whole_sea *sea = update->source->whole_sea;
    if (update->now < self->notices_due_at[kind] || !send_notice(self, sea, kind, FRAME_CAN_WAIT, frame)) return;
    double size = (double)sea->notices[kind].bytes.size;
    self->notices_due_at[kind] = update->now + fmax(seconds, size / (rate * census_share));
}

static void send_species(stream_viewer *self, const whole_sea *sea, frame_writer *frame) {
    if (self->species_version == sea->species_version) return;
    frame_writer_open_list(frame, "species");
    uint32_t slot = 0;
    for (; slot < LOOK_SLOTS; slot++) {
        const encoded *look = &sea->species[slot];
        if (self->species[slot] == look->version) continue;
        if (!frame_writer_pay(frame, look->bytes.size, FRAME_CAN_WAIT)) break;
        frame_writer_add_items(frame, &look->bytes, 1);
        self->species[slot] = look->version;
    }
    frame_writer_close_list(frame);
    if (slot == LOOK_SLOTS) self->species_version = sea->species_version;
}

static void send_debug(stream_viewer *self, const viewer_update *update, frame_writer *frame) {
    const tile_source *source = update->source;
    if (!self->view.debug || update->now < self->debug_due_at) return;
    rect area = area_of(&self->view, 0, source->whole_sea);
    const buffer *debug = source->debug(source->context, (uint32_t)self->index, area);
    bool paid = debug && frame_writer_pay(frame, debug->size, FRAME_CAN_WAIT);
    if (paid) frame_writer_add_key(frame, debug);
    self->debug_due_at = update->now + (paid ? debug_seconds : debug_seconds / 4);
}

static void write_contents(stream_viewer *self, const viewer_update *update, float rate, frame_writer *frame) {
    const whole_sea *sea = update->source->whole_sea;
    bool has_land = self->notices[NOTICE_LAND] || send_notice(self, sea, NOTICE_LAND, FRAME_URGENT, frame);
    send_notice(self, sea, NOTICE_CLOCK, FRAME_URGENT, frame);
    send_notice(self, sea, NOTICE_EVENTS, FRAME_CAN_WAIT, frame);
    send_notice(self, sea, NOTICE_POPULATIONS, FRAME_CAN_WAIT, frame);
    send_paced(self, update, NOTICE_SIGHTS, sights_seconds, rate, frame);
    send_species(self, sea, frame);
    if (has_land) coarse_turns_write(&self->coarse_turns, sea, area_of(&self->view, 0, sea), rate, update->now, frame);
    viewer_tiles_write(&self->viewer_tiles, update->source, frame);
    send_debug(self, update, frame);
    send_paced(self, update, NOTICE_OVERVIEW, overview_seconds, rate, frame);
}

static frame_writer begin_frame(stream_viewer *self, const viewer_update *update, allowance_rule rule) {
    // The keyframes of a new view need far more room than the frames that follow.
    if (self->frame.capacity > KEPT_FRAME_CAPACITY + 8 * self->frame.size) buffer_free(&self->frame);
    self->frame.size = 0;
    buffer_reserve(&self->frame, update->def->headroom);
    self->frame.size = self->frame_start = update->def->headroom;
    frame_writer frame = frame_writer_begin(&self->frame, self->flow_control.sent + 1, update->source->whole_sea->tick);
    // What was spent under a larger budget is not held against a smaller one.
    self->allowance.spent = fmin(self->allowance.spent, rule.size);
    frame.credit = (float)allowance_left(&self->allowance, rule, update->now);
    frame.reserve = min_f(viewer_tiles_rate(&self->viewer_tiles) * reserve_seconds, (float)rule.size / 2);
    frame.room = flow_room(&self->flow_control);
    return frame;
}

void viewer_make_frame(stream_viewer *self, const viewer_update *update, stream_statistics *totals) {
    if (!self->has_view) return;
    float budget = budget_of(&self->view, update->def);
    if (!flow_begin_update(&self->flow_control, budget) || self->frame_waits) {
        totals->frames_skipped++;
        return;
    }
    float rate = flow_rate(&self->flow_control, budget);
    allowance_rule rule = {max_f(rate * burst_share, STREAM_LEAST_BUDGET), rate * refill_share};
    if (!self->frames_to_replan) replan(self, update, rate, rule);
    self->frames_to_replan--;

    frame_writer frame = begin_frame(self, update, rule);
    if (!frame_writer_pay(&frame, frame_writer_size(&frame) + LIST_HEADER_BYTES, FRAME_URGENT)) return;
    write_contents(self, update, rate, &frame);
    uint64_t tick = update->source->whole_sea->tick;
    if (frame_writer_is_bare(&frame) && tick == self->tick && update->now < self->framed_at + heartbeat_seconds) return;

    frame_writer_finish(&frame);
    self->allowance = (allowance){rule.size - frame.credit, update->now};
    flow_note_sent(&self->flow_control, frame_writer_size(&frame));
    self->tick = tick;
    self->framed_at = update->now;
    self->frame_waits = true;
    totals->frames++;
    totals->bytes += frame_writer_size(&frame);
}
