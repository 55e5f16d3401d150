#include "client/terminal/watch/sea/layers.h"

#include "common/memory.h"

#include <string.h>

typedef struct {
    vec2 centre;  // in pixels
    float radius; // the same; 0 for everywhere
    float progress;
    float strength; // fades in and out
    colour tint;
} effect;

static void wash(const painter *self, effect look, float opacity) {
    if (look.radius > 0) {
        stroke_glow(self, look.centre, look.radius, look.tint, min_f(2 * opacity * look.strength, 0.7f));
        return;
    }
    for (int i = 0; self->depth == COLOURS_TRUE && i < self->on->columns * self->on->rows; i++)
        canvas_wash(self->on, i % self->on->columns, i / self->on->columns, look.tint, opacity * look.strength);
}

static void scatter(const painter *self, effect look, float spacing, vec2 drift, uint32_t period_ticks) {
    stroke_specks(self, (specks){look.centre, look.radius, spacing, drift, period_ticks, look.tint, RANK_EFFECT});
}

static void draw_tint(const painter *self, effect look) { wash(self, look, 0.15f); }
static void draw_cloud(const painter *self, effect look) { wash(self, look, 0.3f); }
static void draw_snow(const painter *self, effect look) { scatter(self, look, 11, (vec2){0, 1}, 120); }
static void draw_bubbles(const painter *self, effect look) { scatter(self, look, 11, (vec2){0, -1}, 30); }
static void draw_quake(const painter *self, effect look) { scatter(self, look, 14, (vec2){1, 1}, 3); }

static void draw_darkness(const painter *self, effect look) {
    look.tint = 0x000006;
    wash(self, look, 0.6f);
}

static void draw_sparks(const painter *self, effect look) {
    wash(self, look, 0.03f);
    scatter(self, look, 13, (vec2){1, -1}, 150);
}

static void draw_swirl(const painter *self, effect look) {
    if (look.radius > 0)
        stroke_spiral(self, look.centre, look.radius, look.tint);
    else
        scatter(self, look, 16, (vec2){1, 0}, 15);
}

static void draw_ring(const painter *self, effect look) {
    for (int echo = 0; echo < 3; echo++) {
        float radius = look.radius * look.progress * (1 - 0.07f * (float)echo);
        stroke_ring(self, look.centre, radius, (float)(1 + 2 * echo), look.tint);
    }
}

static void draw_wave(const painter *self, effect look) {
    enum { WAKE = 24 };
    float front = camera_to_pixel(self->viewpoint, (vec2){self->viewpoint->world.x * look.progress, 0}).x;
    for (int y = 0; y < self->on->height; y++) {
        float crest = front + 3 * sine_of_turns((float)y / 40 + painter_phase(self, 60));
        for (int behind = 0; behind < WAKE; behind++) {
            if (noise_at(behind, y, self->sea->tick / 6) < square_f(1 - (float)behind / WAKE))
                stroke_dot(self, (vec2){crest - (float)behind, (float)y}, look.tint, RANK_EFFECT);
        }
    }
}

// One bolt a second at most, and no flash of the whole screen.
static void draw_bolts(const painter *self, effect look) {
    if (self->sea->tick % 60 > 12) return;
    random_stream random = random_keyed(0, self->sea->tick / 60, 0, 0);
    float reach = look.radius > 0 ? look.radius : (float)self->on->width / 2;
    vec2 centre = look.radius > 0 ? look.centre : vec2_scale(self->viewpoint->pixels, 0.5f);
    vec2 at = {centre.x + random_between(&random, -reach, reach), centre.y - reach};
    for (int i = 0; i < 16; i++) {
        vec2 next = {at.x + random_between(&random, -0.08f, 0.08f) * reach, at.y + reach / 10};
        stroke_line(self, at, next, look.tint, RANK_HUNTER);
        at = next;
    }
}

static const struct {
    const char *name;
    void (*draw)(const painter *self, effect look);
} looks[] = {{"ring", draw_ring},   {"wave", draw_wave}, {"cloud", draw_cloud},       {"sparks", draw_sparks},
             {"bolts", draw_bolts}, {"tint", draw_tint}, {"darkness", draw_darkness}, {"glow", draw_sparks},
             {"swirl", draw_swirl}, {"snow", draw_snow}, {"bubbles", draw_bubbles},   {"quake", draw_quake}};

void draw_events(const painter *self) {
    for (const scene_event *event = self->sea->events; event < self->sea->events + self->sea->event_count; event++) {
        float elapsed = (float)(int64_t)(self->sea->tick - event->start_tick) + self->ticks_ahead;
        float lasts = max_f((float)(event->end_tick - event->start_tick), 1);
        effect look = {
            .centre = camera_to_pixel(self->viewpoint, event->position),
            .radius = event->global ? 0 : event->radius / self->viewpoint->scale,
            .progress = clamp_f(elapsed / lasts, 0, 1),
            .strength = clamp_f(min_f(elapsed, lasts - elapsed) / 60, 0, 1),
            .tint = event->colour,
        };
        for (size_t i = 0; i < COUNT_OF(looks); i++)
            if (strcmp(looks[i].name, event->look) == 0) looks[i].draw(self, look);
    }
}
