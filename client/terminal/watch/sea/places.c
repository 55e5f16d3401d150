#include "client/terminal/watch/sea/places.h"

// Shares of the depth over which light fades.
#define TWILIGHT_FROM 0.33f
#define DEEP_FROM 0.68f

static const place_look looks[SCENE_PLACES] = {
    [SCENE_PLACE_OPEN_WATER] = {"Open water", "open", 0x9fdcf5},
    [SCENE_PLACE_TWILIGHT] = {"Twilight zone", "twilight", 0x7fa9e0},
    [SCENE_PLACE_DEEP] = {"The deep", "deep", 0x8288d0},
    [SCENE_PLACE_REEF] = {"Coral reef", "reef", 0xff9a9a},
    [SCENE_PLACE_KELP] = {"Kelp forest", "kelp", 0x7fd070},
    [SCENE_PLACE_SLOPE] = {"Drop-off", "drop-off", 0xaab8c4},
    [SCENE_PLACE_SEAMOUNT] = {"Seamount", "mount", 0xb3a2d0},
    [SCENE_PLACE_PLAIN] = {"Dark plain", "plain", 0xaa9d88},
    [SCENE_PLACE_VENTS] = {"Hot vents", "vents", 0xff9448},
};

const place_look *place_look_of(uint8_t place) { return &looks[place < SCENE_PLACES ? place : SCENE_PLACE_PLAIN]; }

scene_place place_of_bed(const scene_land *land, float x) {
    if (!land->count) return SCENE_PLACE_PLAIN;
    uint8_t bed = land->beds[lroundf(clamp_f(x / land->width, 0, 1) * (float)(land->count - 1))];
    return bed < SCENE_PLACES ? bed : SCENE_PLACE_PLAIN;
}

scene_place place_in_view(const scene_land *land, rect view) {
    vec2 middle = {(view.left + view.right) / 2, (view.top + view.bottom) / 2};
    if (land->count && scene_bed_at(land, middle.x) < view.bottom) return place_of_bed(land, middle.x);
    float darkness = middle.y / max_f(land->height, LEAST_DARKENING_DEPTH);
    return darkness < TWILIGHT_FROM ? SCENE_PLACE_OPEN_WATER
           : darkness < DEEP_FROM   ? SCENE_PLACE_TWILIGHT
                                    : SCENE_PLACE_DEEP;
}
