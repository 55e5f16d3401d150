#include "client/terminal/watch/sea/layers.h"

enum {
    SHALLOWS = 0x11709a,
    MIDWATER = 0x0a3558,
    ABYSS = 0x030916,
    NIGHT = 0x030a20,
    SUNLIGHT = 0x9fe3f0,
    FLAT_WATER = 0x121212, // for 256 colours, whose blues are too few for a gradient and too loud for a backdrop
    BEYOND = 0x050b14,
    SAND = 0xb09c70,
    FLAT_SAND = 0x87875f,
    PLANKTON = 0x3fb98c,
    KRILL = 0xd87a78,
    FOAM = 0xbfe9f5,
};

// From 1 at the surface to 0 in the dark. The eye makes more of a little light than there is.
static float light_at(const painter *self, vec2 point) {
    return square_f(clamp_f(1 - point.y / max_f(self->viewpoint->world.y, LEAST_DARKENING_DEPTH), 0, 1));
}

static colour water_at(const painter *self, vec2 point) {
    if (self->depth != COLOURS_TRUE) return FLAT_WATER;
    float light = light_at(self, point);
    colour noon = light > 0.4f ? colour_mix(MIDWATER, SHALLOWS, (light - 0.4f) / 0.6f)
                               : colour_mix(ABYSS, MIDWATER, light / 0.4f);
    return colour_mix(noon, NIGHT, 0.6f * (1 - self->sea->daylight));
}

colour painter_lit(const painter *self, colour surface, vec2 point) {
    if (self->depth != COLOURS_TRUE) return surface;
    float gloom = 0.22f * square_f(1 - light_at(self, point));
    return colour_mix(surface, water_at(self, point), gloom + (0.42f - 0.2f * self->sea->daylight) * (1 - gloom));
}

// Slanting shafts, fixed to the screen but for some parallax.
static float shaft_at(const painter *self, vec2 pixel, float sway) {
    float across = (pixel.x + 0.3f * pixel.y + 0.25f * self->viewpoint->centre.x / self->viewpoint->scale) / 150;
    float shafts = sine_of_turns(across + sway) + 0.7f * sine_of_turns(2.3f * across - 2 * sway) +
                   0.4f * sine_of_turns(5.1f * across + 3 * sway);
    return square_f(max_f(shafts, 0) / 2.1f);
}

static colour cell_colour(const painter *self, vec2 pixel, float sway) {
    vec2 point = camera_to_world(self->viewpoint, pixel);
    colour water = water_at(self, point);
    if (self->depth != COLOURS_TRUE) return water;
    if (point.x < 0 || point.x > self->viewpoint->world.x || point.y < -2 * self->viewpoint->scale ||
        point.y > self->viewpoint->world.y)
        return BEYOND;
    float height = 1 - pixel.y / (float)self->on->height; // a close view has a top and a bottom too
    float reach = square_f(light_at(self, point)) * (0.25f + 0.75f * self->sea->daylight);
    return colour_mix(colour_scale(water, 0.78f + 0.3f * height), SUNLIGHT,
                      0.26f * reach * height * shaft_at(self, pixel, sway));
}

void draw_water(const painter *self) {
    float sway = floorf(painter_phase(self, 3600) * 240) / 240; // in steps, so that most pictures repaint no water
    for (int row = 0; row < self->on->rows; row++)
        for (int column = 0; column < self->on->columns; column++)
            canvas_wash(self->on, column, row, cell_colour(self, canvas_middle_of(column, row), sway), 1);
    if (self->depth < COLOURS_256) return;
    colour mote = colour_mix(water_at(self, self->viewpoint->centre), SUNLIGHT, 0.2f);
    stroke_specks(self, (specks){.spacing = 26, .drift = {0, 1}, .period_ticks = 1500, .ink = mote, .rank = RANK_MOTE});
}

// From 0 to 1, blending the four cells round the point.
static float bloom_at(const painter *self, const uint8_t field[SCENE_BLOOM_ROWS][SCENE_BLOOM_COLUMNS], vec2 point) {
    float x = clamp_f(point.x / self->viewpoint->world.x * SCENE_BLOOM_COLUMNS - 0.5f, 0, SCENE_BLOOM_COLUMNS - 1.001f);
    float y = clamp_f(point.y / self->viewpoint->world.y * SCENE_BLOOM_ROWS - 0.5f, 0, SCENE_BLOOM_ROWS - 1.001f);
    int column = (int)x, row = (int)y;
    float across = x - (float)column;
    return mix_f(mix_f(field[row][column], field[row][column + 1], across),
                 mix_f(field[row + 1][column], field[row + 1][column + 1], across), y - (float)row) /
           255;
}

// A stain in the water, with specks in it from near by. A terminal with few colours has only the specks.
static void draw_bloom(const painter *self, const uint8_t field[SCENE_BLOOM_ROWS][SCENE_BLOOM_COLUMNS], colour tint) {
    vec2 origin = camera_to_pixel(self->viewpoint, (vec2){0, 0});
    rect sea = {0, 0, self->viewpoint->world.x, self->viewpoint->world.y};
    int left = (int)floorf(origin.x / CANVAS_ACROSS), top = (int)floorf(origin.y / CANVAS_DOWN);
    float speckling = self->depth != COLOURS_TRUE ? 0.12f : self->viewpoint->scale < 8 ? 0.1f : 0;
    for (int row = 0; row < self->on->rows; row++) {
        for (int column = 0; column < self->on->columns; column++) {
            vec2 pixel = canvas_middle_of(column, row), point = camera_to_world(self->viewpoint, pixel);
            float thickness = rect_holds(sea, point) ? bloom_at(self, field, point) : 0;
            if (thickness < 0.02f) continue;
            float seen = (0.3f + 0.7f * light_at(self, point)) * (0.55f + 0.45f * self->sea->daylight);
            if (self->depth == COLOURS_TRUE) canvas_wash(self->on, column, row, tint, 0.3f * thickness * seen);
            if (noise_at(column - left, row - top, tint) >= speckling * thickness) continue;
            pixel.y += CANVAS_DOWN * (noise_at(column - left, row - top, 0) - 0.5f);
            stroke_dot(self, pixel, painter_lit(self, colour_scale(tint, 0.85f), point), RANK_MOTE);
        }
    }
}

void draw_blooms(const painter *self) {
    draw_bloom(self, self->sea->plankton, PLANKTON);
    draw_bloom(self, self->sea->krill, KRILL);
}

static pixel_box sea_pixels(const painter *self) {
    vec2 first = camera_to_pixel(self->viewpoint, (vec2){0, 0}),
         last = camera_to_pixel(self->viewpoint, self->viewpoint->world);
    return painter_clip(self, (rect){first.x, first.y, last.x - 0.5f, last.y - 0.5f});
}

void draw_surface(const painter *self) {
    vec2 first = camera_to_pixel(self->viewpoint, (vec2){0, 0});
    pixel_box sea = sea_pixels(self);
    float swell = painter_phase(self, 300);
    for (int x = sea.left; x < sea.right; x++) {
        float along = (float)x - first.x;
        float wave = sine_of_turns(along / 41 + swell) + 0.6f * sine_of_turns(along / 17 - 2 * swell);
        stroke_dot(self, (vec2){(float)x, first.y + 2 + wave}, FOAM, RANK_PLANT);
    }
}

// It goes on below the world, over the buried halves of the rocks.
void draw_floor(const painter *self) {
    vec2 corner = camera_to_pixel(self->viewpoint, (vec2){0, self->viewpoint->world.y});
    pixel_box sea = sea_pixels(self);
    float dune_height = clamp_f(24 / self->viewpoint->scale, 4, 14);
    colour sand = self->depth == COLOURS_TRUE ? painter_lit(self, SAND, self->viewpoint->world) : FLAT_SAND;
    for (int x = sea.left; x < sea.right; x++) {
        float dune = corner.y - dune_height * (0.3f + 0.7f * smooth_noise_at((vec2){((float)x - corner.x) / 30, 0}, 0));
        for (int y = (int)clamp_f(dune, 0, (float)self->on->height); y < self->on->height; y++) {
            float buried = self->depth == COLOURS_TRUE ? sqrtf(max_f((float)y - dune, 0) / 24) : 0;
            canvas_paint(self->on, x, y, colour_mix(sand, BEYOND, buried), 1);
        }
    }
}
