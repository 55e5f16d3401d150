// Animals too far off to have shapes. Where they are close together they are one body, with an edge.
#include "client/terminal/watch/sea/layers.h"

#include "common/memory.h"

#include <stdlib.h>

// Animals to a square unit: from strays to the inside of a shoal.
#define LOOSE_DENSITY 0.0004f
#define SHOAL_DENSITY 0.002f
// The share of the pixels that strays may fill before shoals stop standing out.
#define FULLEST 0.03f
// A sped-up world would otherwise carry a cluster across the sea between two sightings.
#define MOST_TICKS_AHEAD 180.0f

typedef struct {
    float animals;
    float most; // that one cluster has put here, which then gives the rest
    const scene_cluster *from;
} crowding;

static float overlap(int pixel, float low, float high) {
    return max_f(min_f((float)pixel + 1, high) - max_f((float)pixel, low), 0);
}

// A cluster is a box of even density. In a shoal the boxes tile, and at its edge they shrink to the fish.
static void spread_cluster(const painter *self, const scene_cluster *cluster, crowding *field) {
    float ticks = min_f((float)cluster->age + self->ticks_ahead, MOST_TICKS_AHEAD), scale = self->viewpoint->scale;
    vec2 at = camera_to_pixel(self->viewpoint, vec2_add_scaled(cluster->position, cluster->velocity, ticks));
    vec2 half = {max_f(1.9f * cluster->spread.x / scale, 0.5f), max_f(1.9f * cluster->spread.y / scale, 0.5f)};
    rect area = {at.x - half.x, at.y - half.y, at.x + half.x, at.y + half.y};
    pixel_box box = painter_clip(self, area);
    float density = (float)cluster->count / (4 * half.x * half.y);
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x++) {
            crowding *here = &field[y * self->on->width + x];
            float animals = density * overlap(x, area.left, area.right) * overlap(y, area.top, area.bottom);
            here->animals += animals;
            if (animals > here->most) here->most = animals, here->from = cluster;
        }
    }
}

static void draw_pixel(const painter *self, int x, int y, const crowding *here, float stray_share) {
    vec2 point = camera_to_world(self->viewpoint, (vec2){(float)x + 0.5f, (float)y + 0.5f});
    if (point.y > scene_bed_at(&self->sea->land, point.x) || point.y < 0) return;
    float density = here->animals / square_f(self->viewpoint->scale);
    float body = clamp_f((density - LOOSE_DENSITY) / (SHOAL_DENSITY - LOOSE_DENSITY), 0, 1);
    colour skin = sea_species_colour(&self->sea->species[here->from->slot]);
    if (self->depth == COLOURS_TRUE && body > 0) canvas_paint(self->on, x, y, skin, 0.3f * body);

    // The specks are made up. They stream the way that the fish swim, which a paused sea stops.
    int heading = here->from->velocity.x < 0 ? -1 : 1;
    int64_t column = (int64_t)floorf(point.x / self->viewpoint->scale),
            row = (int64_t)floorf(point.y / self->viewpoint->scale);
    int64_t streamed = body > 0.5f ? heading * (int64_t)((self->sea->tick + (uint64_t)row * 7) / 20) : 0;
    float chance = mix_f(min_f(here->animals * stray_share, 0.3f), min_f(here->animals, 0.62f), body);
    if (noise_at(column - streamed, row, 16) < chance * (self->unicode ? 1 : 0.6f))
        stroke_dot(self, (vec2){(float)x, (float)y}, skin, RANK_DISTANT);
}

void draw_shoals(const painter *self) {
    if (self->sea->cluster_count == 0) return;
    int width = self->on->width, pixels = width * self->on->height;
    crowding *field = memory_zeroed((size_t)pixels + 1, sizeof *field);
    for (size_t i = 0; i < self->sea->cluster_count; i++) spread_cluster(self, &self->sea->clusters[i], field);
    float strays = 1, loose = LOOSE_DENSITY * square_f(self->viewpoint->scale);
    for (int i = 0; i < pixels; i++) strays += min_f(field[i].animals, loose);
    float stray_share = min_f(FULLEST * (float)pixels / strays, 1);
    for (int i = 0; i < pixels; i++)
        if (field[i].from) draw_pixel(self, i % width, i / width, &field[i], stray_share);
    free(field);
}
