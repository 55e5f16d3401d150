// The sea bed, the rock under it, and the small life that each kind of bed has.
#include "client/terminal/watch/sea/layers.h"
#include "client/terminal/watch/sea/places.h"

enum { BEDROCK = 0x5d6673, WARM_ROCK = 0x7d6f60, UNLIT_ROCK = 0x0b121c, FLAT_ROCK = 0x3a3a3a };

static const struct {
    colour soil;
    float thickness; // in units
    float spacing;   // of its small life
} beds[SCENE_PLACES] = {
    [SCENE_PLACE_REEF] = {0xe6d2a0, 26, 17},  [SCENE_PLACE_KELP] = {0x8f9460, 22, 15},
    [SCENE_PLACE_SLOPE] = {0x8d97a0, 10, 44}, [SCENE_PLACE_SEAMOUNT] = {0x8d88a4, 10, 36},
    [SCENE_PLACE_PLAIN] = {0x9a9488, 30, 60}, [SCENE_PLACE_VENTS] = {0xa8704c, 20, 13},
};

// One column of pixels through the land.
typedef struct {
    float x, bed;  // in units
    float slant;   // the cosine of the bed's angle
    float sunward; // from -1 to 1, as the bed faces away from the light or toward it
    float soil_depth;
    scene_place kind;
} section;

static section section_at(const painter *self, float x) {
    const scene_land *land = &self->sea->land;
    float reach = max_f(60, 2 * self->viewpoint->scale);
    vec2 along = vec2_with_length((vec2){2 * reach, scene_bed_at(land, x + reach) - scene_bed_at(land, x - reach)}, 1);
    scene_place kind = place_of_bed(land, x + 160 * grain_at((vec2){x, 0}, 30, 7));
    float soil_depth = beds[kind].thickness * (1 + grain_at((vec2){x, 0}, 70, 8));
    return (section){x, scene_bed_at(land, x), along.x, -along.y, max_f(soil_depth, 2 * self->viewpoint->scale), kind};
}

// Layers that sag and swell, at two sizes so that they show from near and far.
static colour rock_at(const painter *self, vec2 point) {
    float level = point.y + 0.12f * point.x + 420 * grain_at(point, 1500, 9) + 40 * grain_at(point, 170, 10);
    float fine = clamp_f(1.3f - self->viewpoint->scale / 14, 0, 1);
    float layer = grain_at((vec2){0, level}, 330, 11) + fine * grain_at((vec2){point.x / 14, level}, 17, 12);
    return colour_scale(colour_mix(BEDROCK, WARM_ROCK, 0.4f + layer), 0.8f + 0.45f * layer);
}

static colour land_at(const painter *self, const section *cut, float y) {
    vec2 point = {cut->x, y};
    float buried = max_f(y - cut->bed, 0) * cut->slant;
    if (self->depth != COLOURS_TRUE) return buried < cut->soil_depth ? place_look_of(cut->kind)->ink : FLAT_ROCK;
    // From afar, what grows on a bed is only its colour.
    colour soil = colour_mix(beds[cut->kind].soil, place_look_of(cut->kind)->ink, self->viewpoint->scale / 40);
    colour ground = colour_mix(soil, rock_at(self, point), 2 * buried / cut->soil_depth - 1);
    colour lit = painter_lit(self, colour_scale(ground, 1 + 0.15f * cut->sunward), point);
    return colour_mix(lit, UNLIT_ROCK, 0.8f * buried / (buried + 70 + 22 * self->viewpoint->scale));
}

// Shading is costly, so four pixels share it. Each still has its own cover.
void draw_land(const painter *self) {
    const camera *viewpoint = self->viewpoint;
    vec2 first = camera_to_pixel(viewpoint, (vec2){0, 0}), last = camera_to_pixel(viewpoint, viewpoint->world);
    pixel_box sea = painter_clip(self, (rect){first.x, first.y, last.x - 0.5f, last.y - 0.5f});
    for (int x = sea.left & ~1; x < sea.right; x += 2) {
        section cut = section_at(self, camera_to_world(viewpoint, (vec2){(float)x + 1, 0}).x);
        float tops[2];
        for (int i = 0; i < 2; i++)
            tops[i] = first.y +
                      scene_bed_at(&self->sea->land, cut.x + ((float)i - 0.5f) * viewpoint->scale) / viewpoint->scale;
        int top = (int)clamp_f(min_f(tops[0], tops[1]), 0, (float)self->on->height);
        for (int y = top & ~1; y < sea.bottom; y += 2) {
            colour ground = land_at(self, &cut, camera_to_world(viewpoint, (vec2){0, (float)y + 1}).y);
            for (int i = 0; i < 4; i++) {
                int row = y + i / 2;
                float cover = (float)row + 1 - tops[i % 2];
                if (cover > 0) canvas_paint(self->on, x + i % 2, row, ground, cover);
            }
        }
    }
}

// A stalk with a bright tip, which is a light of its own in the dark.
static void draw_stalk(const painter *self, vec2 root, float height, colour stalk, colour tip) {
    vec2 foot = camera_to_pixel(self->viewpoint, root);
    float lean = 0.03f * sine_of_turns(painter_phase(self, 360) + root.x / 150);
    vec2 head = vec2_add_scaled(foot, vec2_from_turns(lean - 0.25f), height / self->viewpoint->scale);
    stroke_line(self, foot, head, painter_lit(self, stalk, root), RANK_PLANT);
    stroke_line(self, vec2_mix(foot, head, 0.75f), head, tip, RANK_PLANT);
}

void draw_bed_life(const painter *self) {
    enum { LATTICE = 11, FARTHEST_SCALE = 7 }; // units, and units a pixel
    if (!self->unicode || self->viewpoint->scale > FARTHEST_SCALE) return;
    const scene_land *land = &self->sea->land;
    rect view = rect_grown(camera_view(self->viewpoint), 60);
    for (int i = (int)(max_f(view.left, 0) / LATTICE); (float)i * LATTICE < min_f(view.right, land->width); i++) {
        float x = ((float)i + noise_at(i, 0, 13)) * LATTICE, size = 0.5f + noise_at(i, 1, 13);
        vec2 root = {x, scene_bed_at(land, x)};
        scene_place kind = place_of_bed(land, x);
        if (!rect_holds(view, root) || noise_at(i, 2, 13) * beds[kind].spacing > LATTICE) continue;
        colour grass = painter_lit(self, 0x6fb060, root);
        switch (kind) {
        case SCENE_PLACE_REEF: stroke_fan(self, root, 22 * size, coral_at(root)); break;
        case SCENE_PLACE_KELP: draw_stalk(self, root, 18 * size, 0x4f9450, grass); break;
        case SCENE_PLACE_SLOPE: stroke_fan(self, root, 26 * size, 0xffc070); break;
        case SCENE_PLACE_SEAMOUNT: stroke_fan(self, root, 30 * size, 0xf0a8e0); break;
        case SCENE_PLACE_VENTS: draw_stalk(self, root, 26 * size, 0xffffff, 0xe8483c); break;
        default: draw_stalk(self, root, 32 * size, 0xc0c8d8, 0x58d8d0);
        }
    }
}
