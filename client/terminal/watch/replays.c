#include "client/terminal/watch/replays.h"

#include "client/terminal/watch/panes/theme.h"

void replays_start(session *self, int64_t id) {
    if (!self->shows_past) self->present_viewpoint = self->viewpoint;
    self->shows_past = true;
    self->sea = NULL;
    clip_player_start(&self->clips, &self->net, id);
}

void replays_stop(session *self) {
    clip_player_stop(&self->clips);
    if (!self->shows_past) return;
    self->shows_past = false;
    self->sea = NULL;
    self->present_viewpoint.pixels = self->viewpoint.pixels;
    self->viewpoint = self->present_viewpoint;
    camera_settle(&self->viewpoint);
}

static float within(float wanted, float half, float least, float most) {
    return most - least <= 2 * half ? (least + most) / 2 : clamp_f(wanted, least + half, most - half);
}

// As much of the recorded view as fills the canvas, round its subject.
static void frame_subject(camera *viewpoint, const clip_player *clip) {
    const float closest = 3; // units a pixel: any further out, and a fish has no tail
    rect view = clip->view;
    viewpoint->world = clip->world;
    viewpoint->scale = min_f(
        closest, min_f((view.right - view.left) / viewpoint->pixels.x, (view.bottom - view.top) / viewpoint->pixels.y));
    vec2 half = vec2_scale(viewpoint->pixels, viewpoint->scale / 2);
    bool is_near = vec2_distance(viewpoint->centre, clip->subject) < half.x;
    vec2 wanted = is_near ? vec2_mix(viewpoint->centre, clip->subject, 0.1f) : clip->subject;
    viewpoint->centre =
        (vec2){within(wanted.x, half.x, view.left, view.right), within(wanted.y, half.y, view.top, view.bottom)};
    viewpoint->cursor = clip->subject;
    camera_settle(viewpoint);
}

bool replays_update(session *self) {
    if (!self->shows_past) return false;
    self->sea = clip_player_advance(&self->clips, uv_now(&self->net.loop), &self->ticks_ahead);
    if (self->sea) frame_subject(&self->viewpoint, &self->clips);
    if (clip_player_is_active(&self->clips)) return true;
    if (*self->clips.trouble.message) session_notify(self, THEME_BAD, "%s", self->clips.trouble.message);
    self->clips.trouble = (failure){0};
    replays_stop(self);
    return false;
}
