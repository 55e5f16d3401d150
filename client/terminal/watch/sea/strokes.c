#include "client/terminal/watch/sea/layers.h"

#include "common/memory.h"

enum { MOST_STEPS = 4096 };

float painter_phase(const painter *self, uint32_t period_ticks) {
    float phase = ((float)(self->sea->tick % period_ticks) + self->ticks_ahead) / (float)period_ticks;
    return phase - floorf(phase);
}

// Also tames infinities and NaN, which a cast to int may not be given.
static int pixel_within(float coordinate, int low, int high) {
    return (int)floorf(clamp_f(coordinate, (float)low, (float)high));
}

pixel_box painter_clip(const painter *self, rect area) {
    int width = self->on->width, height = self->on->height;
    return (pixel_box){pixel_within(area.left, 0, width), pixel_within(area.top, 0, height),
                       pixel_within(area.right + 1, 0, width), pixel_within(area.bottom + 1, 0, height)};
}

void stroke_dot(const painter *self, vec2 at, colour ink, uint8_t rank) {
    canvas_dot(self->on, pixel_within(at.x, -1, self->on->width), pixel_within(at.y, -1, self->on->height), ink, rank);
}

void stroke_character(const painter *self, vec2 at, int32_t character, colour ink, uint8_t rank) {
    int x = pixel_within(at.x, -1, self->on->width), y = pixel_within(at.y, -1, self->on->height);
    canvas_character(self->on, x, y, character, ink, rank);
}

void stroke_line(const painter *self, vec2 from, vec2 to, colour ink, uint8_t rank) {
    int steps = 1 + pixel_within(max_f(fabsf(to.x - from.x), fabsf(to.y - from.y)), 0, MOST_STEPS);
    for (int i = 0; i <= steps; i++) stroke_dot(self, vec2_mix(from, to, (float)i / (float)steps), ink, rank);
}

void stroke_fan(const painter *self, vec2 root, float height, colour surface) {
    vec2 at = camera_to_pixel(self->viewpoint, root);
    float sway = 0.015f * sine_of_turns(painter_phase(self, 360) + root.x / 200);
    colour ink = painter_lit(self, surface, root);
    for (int branch = -2; branch <= 2; branch++) {
        vec2 heading = vec2_from_turns(0.07f * (float)branch - 0.25f + sway);
        stroke_line(self, at, vec2_add_scaled(at, heading, height / self->viewpoint->scale), ink, RANK_PLANT);
    }
}

void stroke_ring(const painter *self, vec2 centre, float radius, float gap, colour ink) {
    int steps = pixel_within(6.283f * radius / gap, 4, MOST_STEPS);
    for (int i = 0; i < steps; i++)
        stroke_dot(self, vec2_add_scaled(centre, vec2_from_turns((float)i / (float)steps), radius), ink, RANK_EFFECT);
}

void stroke_spiral(const painter *self, vec2 centre, float radius, colour ink) {
    enum { ARMS = 3 };
    int steps = pixel_within(2 * radius, 2, MOST_STEPS);
    for (int arm = 0; arm < ARMS; arm++) {
        float start = painter_phase(self, 240) + (float)arm / ARMS;
        for (int step = 0; step < steps; step++) {
            float out = (float)step / (float)steps;
            stroke_dot(self, vec2_add_scaled(centre, vec2_from_turns(start - 1.2f * out), radius * out), ink,
                       RANK_EFFECT);
        }
    }
}

void stroke_glow(const painter *self, vec2 centre, float radius, colour tint, float opacity) {
    if (self->depth != COLOURS_TRUE) { // a palette would turn the gradient into blotches
        stroke_ring(self, centre, radius, 4, tint);
        return;
    }
    pixel_box box = painter_clip(self, rect_around(centre, radius));
    for (int row = box.top / CANVAS_DOWN; row * CANVAS_DOWN < box.bottom; row++) {
        for (int column = box.left / CANVAS_ACROSS; column * CANVAS_ACROSS < box.right; column++) {
            float inside = 1 - vec2_distance_squared(canvas_middle_of(column, row), centre) / square_f(radius);
            if (inside > 0) canvas_wash(self->on, column, row, tint, opacity * inside * inside);
        }
    }
}

// One speck in each square of a lattice that is fixed to the sea, so that panning shows against it.
void stroke_specks(const painter *self, specks field) {
    enum { REPEAT = 16 }; // the lattice repeats, so that its drift can wrap with no jump
    vec2 origin = camera_to_pixel(self->viewpoint, (vec2){0, 0}),
         end = camera_to_pixel(self->viewpoint, self->viewpoint->world);
    rect sea = {origin.x, origin.y, end.x, end.y};
    origin =
        vec2_add_scaled(origin, field.drift, field.spacing * REPEAT * painter_phase(self, field.period_ticks * REPEAT));
    pixel_box box = painter_clip(self, field.radius > 0 ? rect_around(field.centre, field.radius) : sea);

    int left = (int)floorf(((float)box.left - origin.x) / field.spacing);
    int top = (int)floorf(((float)box.top - origin.y) / field.spacing);
    for (int y = top; origin.y + (float)y * field.spacing < (float)box.bottom; y++) {
        for (int x = left; origin.x + (float)x * field.spacing < (float)box.right; x++) {
            vec2 square = {(float)x + noise_at(x & (REPEAT - 1), y & (REPEAT - 1), field.rank),
                           (float)y + noise_at(y & (REPEAT - 1), x & (REPEAT - 1), field.period_ticks)};
            vec2 at = vec2_add_scaled(origin, square, field.spacing);
            if (rect_holds(sea, at) && (field.radius <= 0 || vec2_distance(at, field.centre) < field.radius))
                stroke_dot(self, at, field.ink, field.rank);
        }
    }
}

static float eased(float share) { return share * share * (3 - 2 * share); }

float smooth_noise_at(vec2 point, uint64_t salt) {
    int x = pixel_within(point.x, -1000000, 1000000), y = pixel_within(point.y, -1000000, 1000000);
    float across = eased(point.x - (float)x), down = eased(point.y - (float)y);
    return mix_f(mix_f(noise_at(x, y, salt), noise_at(x + 1, y, salt), across),
                 mix_f(noise_at(x, y + 1, salt), noise_at(x + 1, y + 1, salt), across), down);
}

colour coral_at(vec2 point) {
    static const colour corals[] = {0xff7f8e, 0xffb454, 0xc58af0, 0x55dcc0};
    float colony = (point.x + 0.5f * point.y) / 64 + 0.8f * grain_at(point, 20, 3);
    return corals[random_scramble((uint64_t)(int64_t)colony) % COUNT_OF(corals)];
}
