// The names and colours of the sea's places, and which of them a view shows.
#pragma once

#include "client/terminal/watch/screen/colour.h"
#include "protocol/frame/scene.h"

typedef struct {
    const char *name, *short_name;
    colour ink;
} place_look;

// A bed that only a newer server knows looks like the plain.
const place_look *place_look_of(uint8_t place);

static inline bool place_is_water(uint8_t place) { return place <= SCENE_PLACE_DEEP; }
// The plain, where there is no land.
scene_place place_of_bed(const scene_land *land, float x);
// The bed under the middle of the view, if that is in sight, and otherwise the water.
scene_place place_in_view(const scene_land *land, rect view);
