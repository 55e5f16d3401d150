// A refuge is a cave where it stands on bare rock, and elsewhere a thicket.
#include "client/terminal/watch/sea/layers.h"
#include "client/terminal/watch/sea/places.h"

enum { CAVE_STONE = 0x77808c, CAVE_DARK = 0x020509, FRONDS = 26 };

// An arch of rock round a dark mouth. The land, drawn later, buries its feet.
static void draw_cave(const painter *self, vec2 centre, float radius) {
    vec2 middle = camera_to_pixel(self->viewpoint, centre);
    float reach = radius / self->viewpoint->scale;
    pixel_box box = painter_clip(self, rect_around(middle, 1.4f * reach));
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x++) {
            vec2 point = camera_to_world(self->viewpoint, (vec2){(float)x + 0.5f, (float)y + 0.5f});
            vec2 offset = {(point.x - centre.x) / radius, min_f(point.y - centre.y, 0) / radius};
            float lumps = grain_at(point, 26, 14), out = vec2_length(offset) + 0.25f * lumps;
            if (out > 1.12f) continue;
            colour stone =
                self->depth == COLOURS_TRUE
                    ? painter_lit(self, colour_scale(CAVE_STONE, 0.7f - 0.25f * offset.y + 0.5f * lumps), point)
                    : 0x808080;
            if (out < 0.72f && self->depth < COLOURS_256) continue;
            canvas_paint(self->on, x, y, colour_mix(CAVE_DARK, stone, max_f(9 * (out - 0.68f), 0.2f * out)), 1);
        }
    }
}

// Fronds that bow outward from a root. One that has no ground under it is a raft, and spreads all round.
static void draw_thicket(const painter *self, const scene_object *refuge, bool rooted, bool coral) {
    float radius = refuge->shape.radius, reach = radius / self->viewpoint->scale;
    vec2 centre = refuge->shape.a;
    if (rooted) centre.y = scene_bed_at(&self->sea->land, centre.x);
    vec2 middle = camera_to_pixel(self->viewpoint, centre);
    if (self->depth == COLOURS_TRUE) stroke_glow(self, middle, 1.3f * reach, coral ? 0x3a1840 : 0x04281c, 0.9f);
    int fronds = (int)clamp_f(0.6f * reach, 3, FRONDS), steps = (int)clamp_f(1.3f * reach, 1, 600);
    for (int frond = 0; frond < fronds; frond++) {
        float share = ((float)frond + 0.5f) / (float)fronds - 0.5f, own = noise_at(refuge->id, frond, 15);
        float sway = 0.012f * sine_of_turns(painter_phase(self, 420) + own);
        colour leaf = coral ? colour_mix(0xff7f9e, 0xc58af0, own) : colour_mix(0x3fae62, 0xb0b845, own);
        vec2 at = {middle.x + (rooted ? share * reach : 0), middle.y};
        for (int step = 0; step < steps; step++) {
            float along = (float)step / (float)steps, spread = rooted ? 0.08f + 0.3f * along : 1;
            vec2 heading = vec2_from_turns(share * spread - 0.25f + sway + 0.03f * sine_of_turns(2 * along + own));
            at = vec2_add_scaled(at, heading, (rooted ? 1.25f : 1) * reach * (0.6f + 0.4f * own) / (float)steps);
            stroke_dot(self, at, painter_lit(self, colour_scale(leaf, 0.6f + 0.5f * along), centre), RANK_PLANT);
        }
    }
}

void draw_refuge(const painter *self, const scene_object *refuge) {
    const scene_land *land = &self->sea->land;
    vec2 centre = refuge->shape.a;
    float radius = max_f(refuge->shape.radius, 1);
    bool rooted = land->count && scene_bed_at(land, centre.x) < centre.y + radius;
    scene_place bed = place_of_bed(land, centre.x);
    if (rooted && bed != SCENE_PLACE_REEF && bed != SCENE_PLACE_KELP)
        draw_cave(self, centre, radius);
    else
        draw_thicket(self, refuge, rooted, rooted && bed == SCENE_PLACE_REEF);
}
