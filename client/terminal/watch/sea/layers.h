// The layers of the picture, back to front, and the strokes that they share. Strokes are in pixels.
#pragma once

#include "client/terminal/watch/sea/painter.h"
#include "common/random.h"

// Which dot wins a cell.
enum {
    RANK_MOTE = 1,
    RANK_PLANT,
    RANK_FOOD,
    RANK_DISTANT,
    RANK_EFFECT,
    RANK_PREY = CANVAS_VITAL_RANK,
    RANK_PELLET,
    RANK_HUNTER
};

void draw_water(const painter *self);
void draw_blooms(const painter *self);
void draw_surface(const painter *self);
void draw_bed_life(const painter *self);
void draw_scenery(const painter *self);
void draw_refuge(const painter *self, const scene_object *refuge);
void draw_land(const painter *self);
void draw_floor(const painter *self); // of a sea with no land
void draw_events(const painter *self);
void draw_food(const painter *self);
void draw_shoals(const painter *self);
void draw_animals(const painter *self);

// The phase, from 0 to 1, of a motion that repeats. It follows the world's clock, so a paused sea is still.
float painter_phase(const painter *self, uint32_t period_ticks);
// How a colour looks through the water at that point of the sea, at this hour.
colour painter_lit(const painter *self, colour surface, vec2 point);

// The pixels of the canvas within an area, as half-open ranges.
typedef struct {
    int left, top, right, bottom;
} pixel_box;
pixel_box painter_clip(const painter *self, rect area);

void stroke_dot(const painter *self, vec2 at, colour ink, uint8_t rank);
void stroke_character(const painter *self, vec2 at, int32_t character, colour ink, uint8_t rank);
void stroke_line(const painter *self, vec2 from, vec2 to, colour ink, uint8_t rank);
// A coral. Its root and its height are in units.
void stroke_fan(const painter *self, vec2 root, float height, colour surface);
// A dot every `gap` pixels.
void stroke_ring(const painter *self, vec2 centre, float radius, float gap, colour ink);
void stroke_spiral(const painter *self, vec2 centre, float radius, colour ink);
// Tints the water, most at the centre.
void stroke_glow(const painter *self, vec2 centre, float radius, colour tint, float opacity);

typedef struct {
    vec2 centre;
    float radius; // 0 for everywhere
    float spacing;
    vec2 drift; // in spacings a period
    uint32_t period_ticks;
    colour ink;
    uint8_t rank;
} specks;
void stroke_specks(const painter *self, specks field);

// From 0 to 1, and the same for the same arguments.
static inline float noise_at(int64_t x, int64_t y, uint64_t salt) {
    uint64_t key = (uint64_t)x * 0x9e3779b1u + (uint64_t)y * 0x85ebca77c2b2ae63u + salt + 1;
    return (float)(int32_t)(random_scramble(key) >> 40) * 0x1p-24f;
}
// The same, but varying gently, with features about 1 apart.
float smooth_noise_at(vec2 point, uint64_t salt);
// From -0.5 to 0.5, with features about `size` apart.
static inline float grain_at(vec2 point, float size, uint64_t salt) {
    return smooth_noise_at(vec2_scale(point, 1 / size), salt) - 0.5f;
}
// The colour of the colony that grows there.
colour coral_at(vec2 point);
