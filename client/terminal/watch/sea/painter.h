// What drawing a scene needs, and what the panes share with the picture.
#pragma once

#include "client/terminal/watch/camera.h"
#include "client/terminal/watch/screen/canvas.h"
#include "protocol/frame/scene.h"

typedef struct {
    canvas *on;
    const camera *viewpoint;
    const scene *sea;
    float ticks_ahead; // since the scene's frame
    bool unicode;
    colour_depth depth;
} painter;

// Where it is now, which is a little on from where it was reported.
vec2 sea_position_of(const scene_animal *animal, float ticks_ahead);
// Bright enough to read against the water.
colour sea_species_colour(const species_look *look);
// Animals, whether single or in clusters.
int64_t sea_count_within(const scene *sea, rect area);
