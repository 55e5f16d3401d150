// Which part of the sea the canvas shows, and the cursor within it.
#pragma once

#include "common/maths.h"

typedef struct {
    vec2 world;  // its size in units
    vec2 pixels; // the canvas's size
    vec2 centre;
    float scale; // units a pixel
    vec2 cursor; // in units
} camera;

// A pixel of the canvas is about four of the monitor's, and at zoom 1 a unit is one of those.
#define CAMERA_SCALE_AT_ZOOM_1 4.0f

rect camera_view(const camera *self);
vec2 camera_to_pixel(const camera *self, vec2 point);
vec2 camera_to_world(const camera *self, vec2 pixel);

// Brings the scale, the view and the cursor back within their limits. The calls below end with it.
void camera_settle(camera *self);
void camera_look_at(camera *self, vec2 point);
// Above 1 is closer. The point stays where it is on the screen.
void camera_zoom(camera *self, float factor, vec2 fixed_point);
// The cursor goes with the view.
void camera_drag(camera *self, vec2 pixels);
// Moves the cursor. The view follows once the cursor is further from its centre than `slack`, a share of its size.
void camera_nudge(camera *self, vec2 pixels, float slack);
