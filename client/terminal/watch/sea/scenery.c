#include "client/terminal/watch/sea/layers.h"

#include "common/memory.h"

#include <stdlib.h>

enum { STONE = 0x66717f, MOSS = 0x5f9470, KELP = 0x3fae62, ROPE = 0xb9b39a, HEAT = 0xff7a3c };

typedef struct {
    const scene_object *object;
    capsule shape; // in pixels
} placed;

// Lumps at two sizes, from -0.5 to 0.5. They belong to the place, so rocks that overlap join up.
static float relief_at(vec2 point) { return 0.65f * grain_at(point, 42, 1) + 0.35f * grain_at(point, 15, 2); }

// `upward` is 1 on top of it, and -1 beneath. Moss and coral grow toward the light.
static colour stone_at(const painter *self, const scene_object *object, vec2 point, float upward) {
    if (self->depth != COLOURS_TRUE) return colour_scale(0x808080, 0.62f + 0.3f * upward);
    float slope = relief_at(vec2_add(point, (vec2){2, 6})) - relief_at(point);
    colour stone = object->kind == SCENE_DEBRIS ? 0x8a6a44 : STONE;
    float growth = 4 * (upward - 0.68f + 1.2f * grain_at(point, 9, 4));
    if (growth > -0.6f && object->kind == SCENE_REEF)
        stone = colour_mix(stone, coral_at(point), min_f(growth + 0.6f, 0.85f));
    if (growth > 0 && object->kind == SCENE_ROCK) stone = colour_mix(stone, MOSS, 0.5f * growth);
    return painter_lit(self, colour_scale(stone, 0.66f + 0.24f * upward + 1.5f * slope), point);
}

// Shading is costly, so four pixels share it. Each still has its own cover.
static void draw_solid(const painter *self, placed thing) {
    float radius = max_f(thing.shape.radius, 0.8f), roughness = min_f(0.9f * radius, 30 / self->viewpoint->scale);
    pixel_box box = painter_clip(self, rect_grown(capsule_bounds(thing.shape), 1 + roughness / 2));
    for (int y = box.top & ~1; y < box.bottom; y += 2) {
        for (int x = box.left & ~1; x < box.right; x += 2) {
            vec2 middle = {(float)x + 1, (float)y + 1}, spine = capsule_spine_point(thing.shape, middle);
            float inside = radius - vec2_distance(middle, spine);
            if (inside < -1 - roughness / 2) continue;
            vec2 point = camera_to_world(self->viewpoint, middle);
            float reach = radius + 0.5f + (inside < 2 + roughness / 2 ? roughness * relief_at(point) : 0);
            colour stone =
                stone_at(self, thing.object, point, vec2_dot(vec2_sub(spine, middle), (vec2){0.35f, 0.94f}) / radius);
            for (int i = 0; i < 4; i++) {
                int column = x + i % 2, row = y + i / 2;
                float cover = reach - vec2_distance((vec2){(float)column + 0.5f, (float)row + 0.5f}, spine);
                if (cover > 0) canvas_paint(self->on, column, row, stone, cover);
            }
        }
    }
}

// Little fans along the top of a reef.
static void draw_corals(const painter *self, placed thing) {
    capsule reef = thing.object->shape;
    int count =
        self->unicode && self->viewpoint->scale < 5 ? (int)min_f(2 + vec2_distance(reef.a, reef.b) / 24, 40) : 0;
    for (int i = 0; i < count; i++) {
        vec2 root = vec2_mix(reef.a, reef.b, noise_at(thing.object->id, i, 5));
        root.y -= 0.8f * reef.radius;
        stroke_fan(self, root, 10 + 14 * noise_at(thing.object->id, i, 6), coral_at(root));
    }
}

static void draw_seaweed(const painter *self, placed thing) {
    vec2 stalk = vec2_scale(vec2_sub(thing.shape.b, thing.shape.a), thing.object->level);
    float length = min_f(vec2_length(stalk), 4000), own = noise_at(thing.object->id, 0, 0);
    float sway = painter_phase(self, 420) + own, leaf = min_f(9 / self->viewpoint->scale, 7);
    colour green = painter_lit(self, colour_mix(KELP, 0x9bb53a, 0.6f * own), thing.object->shape.a);
    for (int step = 0; (float)step <= length; step++) {
        float up = (float)step / max_f(length, 1);
        vec2 at = vec2_add_scaled(thing.shape.a, stalk, up);
        at.x += 0.05f * length * sqrtf(up) * sine_of_turns(1.3f * up - sway);
        colour ink = colour_scale(green, 0.7f + 0.4f * up);
        if (!self->unicode) {
            stroke_character(self, at, sine_of_turns(floorf(at.y / CANVAS_DOWN) / 2 + sway) > 0 ? '(' : ')', ink,
                             RANK_PLANT);
            continue;
        }
        stroke_dot(self, at, ink, RANK_PLANT);
        if (leaf >= 2 && step % 5 == 4)
            stroke_line(self, at, vec2_add(at, (vec2){step % 2 ? leaf : -leaf, -0.8f * leaf}), ink, RANK_PLANT);
    }
}

static void draw_mesh(const painter *self, placed thing) {
    thing.shape.radius = max_f(thing.shape.radius, 1.5f);
    pixel_box box = painter_clip(self, capsule_bounds(thing.shape));
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x++) {
            float distance = capsule_distance(thing.shape, (vec2){(float)x, (float)y});
            bool strand = (x + y) % 6 == 0 || (x - y) % 6 == 0;
            if (distance <= 0 && (strand || distance > -1)) canvas_dot(self->on, x, y, ROPE, RANK_EFFECT);
        }
    }
}

static void draw_heat(const painter *self, placed thing) {
    vec2 centre = thing.shape.a;
    float radius = max_f(thing.shape.radius, 3);
    stroke_glow(self, centre, radius, HEAT, 0.4f * thing.object->level);
    stroke_specks(self, (specks){{centre.x, centre.y - radius / 2}, radius / 2, 7, {0, -1}, 40, 0xffb27a, RANK_EFFECT});
}

// A chimney, with the heat at its mouth.
static void draw_vent(const painter *self, placed thing) {
    vec2 foot = thing.shape.a;
    float height = 1.3f * thing.shape.radius;
    vec2 mouth = {foot.x, foot.y - height};
    draw_heat(self, (placed){thing.object, {mouth, mouth, 1.6f * thing.shape.radius}});
    pixel_box box = painter_clip(self, (rect){foot.x - height, mouth.y, foot.x + height, foot.y + height / 3});
    for (int y = box.top; y < box.bottom; y++) {
        float down = ((float)y - mouth.y) / max_f(height, 1),
              lumps = grain_at((vec2){0, 6 * down}, 1, thing.object->id);
        colour stone = colour_mix(0xffa050, 0x3c3438, sqrtf(max_f(2.2f * down, 0)));
        for (int x = box.left; x < box.right; x++) {
            float cover =
                height * (0.09f + 0.28f * square_f(down) + 0.06f * lumps) + 0.5f - fabsf((float)x + 0.5f - foot.x);
            if (cover > 0) canvas_paint(self->on, x, y, stone, cover);
        }
    }
}

static void draw_object(const painter *self, placed thing) {
    vec2 centre = thing.shape.a;
    switch (thing.object->kind) {
    case SCENE_REEF: draw_corals(self, thing); // fall through
    case SCENE_ROCK:
    case SCENE_DEBRIS: draw_solid(self, thing); break;
    case SCENE_SEAWEED: draw_seaweed(self, thing); break;
    case SCENE_TRAP:
    case SCENE_NET: draw_mesh(self, thing); break;
    case SCENE_HEATER: draw_heat(self, thing); break;
    case SCENE_VENT: draw_vent(self, thing); break;
    case SCENE_VORTEX: stroke_spiral(self, centre, thing.shape.radius, 0x6fb7d6); break;
    case SCENE_REFUGE: draw_refuge(self, thing.object); break;
    case SCENE_FEAR_ZONE: stroke_glow(self, centre, thing.shape.radius, 0xd83a4e, 0.3f); break;
    default: break;
    }
}

static bool is_solid(const scene_object *object) { return object->kind == SCENE_ROCK || object->kind == SCENE_REEF; }

static int solid_last_then_oldest(const void *left, const void *right) {
    const scene_object *a = ((const placed *)left)->object, *b = ((const placed *)right)->object;
    return is_solid(a) != is_solid(b) ? is_solid(a) - is_solid(b) : (a->id > b->id) - (a->id < b->id);
}

// The scene's order may change from frame to frame, which would make overlapping rocks flicker.
void draw_scenery(const painter *self) {
    placed *visible = memory_zeroed(self->sea->object_count + 1, sizeof *visible);
    size_t count = 0;
    rect view = rect_grown(camera_view(self->viewpoint), 40);
    for (size_t i = 0; i < self->sea->object_count; i++) {
        const scene_object *object = &self->sea->objects[i];
        // Vents and refuges are drawn beyond their shapes.
        if (!rect_meets(rect_grown(capsule_bounds(object->shape), 2 * object->shape.radius), view)) continue;
        capsule shape = {camera_to_pixel(self->viewpoint, object->shape.a),
                         camera_to_pixel(self->viewpoint, object->shape.b),
                         object->shape.radius / self->viewpoint->scale};
        visible[count++] = (placed){object, shape};
    }
    qsort(visible, count, sizeof *visible, solid_last_then_oldest);
    for (size_t i = 0; i < count; i++) draw_object(self, visible[i]);
    free(visible);
}

void draw_food(const painter *self) {
    static const colour colours[SCENE_FOOD_KINDS] = {0x6fc9a0, 0x58b548, 0xf08f86, 0xffc94d, 0xc25b5b, 0x8f7f68};
    for (size_t i = 0; i < self->sea->food_count; i++) {
        const scene_food *food = &self->sea->food[i];
        vec2 at = camera_to_pixel(self->viewpoint, food->position);
        colour ink = colours[food->kind % SCENE_FOOD_KINDS];
        if (food->kind != SCENE_PELLETS)
            stroke_dot(self, at, painter_lit(self, colour_scale(ink, 0.8f), food->position), RANK_FOOD);
        else if (self->unicode)
            stroke_dot(self, at, ink, RANK_PELLET);
        else
            stroke_character(self, at, 'o', ink, RANK_PELLET);
    }
}
