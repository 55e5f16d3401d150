#include "client/terminal/watch/camera.h"

#define CLOSEST_SCALE 0.2f

rect camera_view(const camera *self) {
    vec2 first = camera_to_world(self, (vec2){0, 0}), last = camera_to_world(self, self->pixels);
    return (rect){first.x, first.y, last.x, last.y};
}

vec2 camera_to_pixel(const camera *self, vec2 point) {
    return vec2_add_scaled(vec2_scale(self->pixels, 0.5f), vec2_sub(point, self->centre), 1 / self->scale);
}

vec2 camera_to_world(const camera *self, vec2 pixel) {
    return vec2_add_scaled(self->centre, vec2_add_scaled(pixel, self->pixels, -0.5f), self->scale);
}

static float limited_scale(const camera *self, float scale) {
    float whole_sea = max_f(self->world.x / self->pixels.x, self->world.y / self->pixels.y);
    return max_f(min_f(scale, whole_sea), CLOSEST_SCALE);
}

static float limited_centre(float centre, float reach, float extent) {
    return 2 * reach >= extent ? extent / 2 : clamp_f(centre, reach, extent - reach);
}

void camera_settle(camera *self) {
    self->scale = limited_scale(self, self->scale);
    vec2 reach = vec2_scale(self->pixels, self->scale / 2);
    self->centre.x = limited_centre(self->centre.x, reach.x, self->world.x);
    self->centre.y = limited_centre(self->centre.y, reach.y, self->world.y);

    rect view = rect_grown(camera_view(self), -self->scale / 2);
    self->cursor.x = clamp_f(clamp_f(self->cursor.x, view.left, view.right), 0, self->world.x - 1);
    self->cursor.y = clamp_f(clamp_f(self->cursor.y, view.top, view.bottom), 0, self->world.y - 1);
}

void camera_look_at(camera *self, vec2 point) {
    self->centre = self->cursor = point;
    camera_settle(self);
}

void camera_zoom(camera *self, float factor, vec2 fixed_point) {
    float scale = limited_scale(self, self->scale / factor);
    self->centre = vec2_mix(fixed_point, self->centre, scale / self->scale);
    self->scale = scale;
    camera_settle(self);
}

void camera_drag(camera *self, vec2 pixels) {
    vec2 offset = vec2_sub(self->cursor, self->centre);
    self->centre = vec2_add_scaled(self->centre, pixels, -self->scale);
    camera_settle(self);
    self->cursor = vec2_add(self->centre, offset);
    camera_settle(self);
}

// The centre moves no further than the cursor did, so the view never jumps.
static float followed(float centre, float cursor, float step, float slack) {
    float beyond = step > 0 ? cursor - centre - slack : centre - cursor - slack;
    return centre + copysignf(clamp_f(beyond, 0, fabsf(step)), step);
}

void camera_nudge(camera *self, vec2 pixels, float slack) {
    vec2 step = vec2_scale(pixels, self->scale), room = vec2_scale(self->pixels, self->scale * slack);
    self->cursor = vec2_add(self->cursor, step);
    self->centre.x = followed(self->centre.x, self->cursor.x, step.x, room.x);
    self->centre.y = followed(self->centre.y, self->cursor.y, step.y, room.y);
    camera_settle(self);
}
