// Draws a scene on the canvas.
#pragma once

#include "client/terminal/watch/camera.h"
#include "client/terminal/watch/screen/canvas.h"
#include "protocol/frame/scene.h"

typedef struct {
    canvas *on;
    const camera *eye;
    const scene *sea;
    float ticks_ahead; // since the scene's frame
    bool unicode;
    colour_depth depth;
} painter;

void sea_draw(const painter *self);

// Where it is now, which is a little on from where it was reported.
vec2 sea_position_of(const scene_animal *animal, float ticks_ahead);
// Bright enough to read against the water.
colour sea_species_colour(const species_look *look);
// Animals, whether single or in clusters.
int64_t sea_count_within(const scene *sea, rect area);
