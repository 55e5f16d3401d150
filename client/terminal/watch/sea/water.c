#include "client/terminal/watch/sea/layers.h"

enum {
    SHALLOWS = 0x0f6288,
    MIDWATER = 0x0a3558,
    ABYSS = 0x061630,
    NIGHT = 0x030a20,
    SUNLIGHT = 0x9fe3f0,
    FLAT_WATER = 0x121212, // for 256 colours, whose blues are too few for a gradient and too loud for a backdrop
    BEYOND = 0x050b14,
    SAND = 0xb09c70,
    FLAT_SAND = 0x87875f,
    FOAM = 0xbfe9f5,
};

static float depth_at(const painter *self, vec2 point) { return clamp_f(point.y / self->viewpoint->world.y, 0, 1); }

static colour water_at(const painter *self, vec2 point) {
    if (self->depth != COLOURS_TRUE) return FLAT_WATER;
    float depth = depth_at(self, point);
    colour noon = depth < 0.4f ? colour_mix(SHALLOWS, MIDWATER, depth / 0.4f)
                               : colour_mix(MIDWATER, ABYSS, (depth - 0.4f) / 0.6f);
    return colour_mix(noon, NIGHT, 0.6f * (1 - self->sea->daylight));
}

colour painter_lit(const painter *self, colour surface, vec2 point) {
    if (self->depth != COLOURS_TRUE) return surface;
    return colour_mix(surface, water_at(self, point), 0.42f - 0.2f * self->sea->daylight);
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
    if (point.x < 0 || point.x > self->viewpoint->world.x || point.y < -2 * self->viewpoint->scale) return BEYOND;
    float height = 1 - pixel.y / (float)self->on->height; // a close view has a top and a bottom too
    float reach = (1 - 0.75f * depth_at(self, point)) * (0.25f + 0.75f * self->sea->daylight);
    return colour_mix(colour_scale(water, 0.78f + 0.3f * height), SUNLIGHT,
                      0.2f * reach * height * shaft_at(self, pixel, sway));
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

// The surface and the floor.
void draw_ground(const painter *self) {
    vec2 first = camera_to_pixel(self->viewpoint, (vec2){0, 0}),
         last = camera_to_pixel(self->viewpoint, self->viewpoint->world);
    pixel_box sea = painter_clip(self, (rect){first.x, first.y, last.x - 0.5f, last.y - 0.5f});
    float swell = painter_phase(self, 300), dune_height = clamp_f(24 / self->viewpoint->scale, 4, 14);
    colour sand = self->depth == COLOURS_TRUE ? painter_lit(self, SAND, self->viewpoint->world) : FLAT_SAND;
    for (int x = sea.left; x < sea.right; x++) {
        float along = (float)x - first.x;
        float wave = sine_of_turns(along / 41 + swell) + 0.6f * sine_of_turns(along / 17 - 2 * swell);
        stroke_dot(self, (vec2){(float)x, first.y + 2 + wave}, FOAM, RANK_PLANT);

        // It goes on below the world, over the buried halves of the rocks.
        float dune = last.y - dune_height * (0.3f + 0.7f * smooth_noise_at((vec2){along / 30, 0}, 0));
        for (int y = (int)clamp_f(dune, 0, (float)self->on->height); y < self->on->height; y++) {
            float buried = self->depth == COLOURS_TRUE ? sqrtf(max_f((float)y - dune, 0) / 24) : 0;
            canvas_paint(self->on, x, y, colour_mix(sand, BEYOND, buried), 1);
        }
    }
}
