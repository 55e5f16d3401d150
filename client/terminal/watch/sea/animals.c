#include "client/terminal/watch/sea/anatomy.h"
#include "client/terminal/watch/sea/layers.h"

#include <string.h>

// Lengths in pixels at which an animal stops being a dot, then a dash, then a figure of dots.
#define DASH_LENGTH 1.5f
#define FIGURE_LENGTH 4.5f
#define PAINTED_LENGTH 56.0f
#define MARKED_LENGTH 18.0f // below this, a pattern only muddies the colour
// Animals are drawn larger than life, which gives a small one enough dots for a tail.
#define ENLARGEMENT 1.125f
// The share of the pixels that distant animals may fill before schools stop standing out.
#define FULLEST 0.1f

typedef struct {
    const species_look *look;
    vec2 at, heading; // in pixels, and of length 1
    float length, beat;
    colour skin;
    uint8_t rank;
} swimmer;

vec2 sea_position_of(const scene_animal *animal, float ticks_ahead) {
    return vec2_add_scaled(animal->position, animal->velocity, (float)animal->age + ticks_ahead);
}

static colour tinted(const species_look *look, float hue_shift) {
    return colour_of_body((float)look->hue / 255 + hue_shift, (float)look->saturation / 255);
}

colour sea_species_colour(const species_look *look) { return tinted(look, 0); }

static void draw_sprite(const painter *self, const swimmer *fish) {
    static const char facing_right[] = "<>()/", facing_left[] = "><)(\\";
    const char *sprite = anatomy_sprite(fish->look, (int)(fish->length / CANVAS_ACROSS + 0.8f));
    int count = (int)strlen(sprite), middle = count / 2, step = fish->heading.x < 0 ? -CANVAS_ACROSS : CANVAS_ACROSS;
    // Overlapping sprites read as noise, so one with no clear water around it is left out.
    for (int i = -1; i <= count; i++)
        if (canvas_has_character(self->on, (int)fish->at.x + (i - middle) * step, (int)fish->at.y, fish->rank)) return;
    for (int i = 0; i < count; i++) {
        const char *turned = step < 0 ? strchr(facing_right, sprite[i]) : NULL;
        stroke_character(self, (vec2){fish->at.x + (float)((i - middle) * step), fish->at.y},
                         turned ? facing_left[turned - facing_right] : sprite[i], fish->skin, fish->rank);
    }
}

// From the screen to the creature's own frame, mirrored so that its back stays up.
static vec2 to_body(const swimmer *fish, float x, float y) {
    vec2 offset = vec2_scale(vec2_sub((vec2){x, y}, fish->at), 1 / fish->length);
    return (vec2){vec2_dot(offset, fish->heading), vec2_cross(fish->heading, offset) * copysignf(1, fish->heading.x)};
}

static colour colour_of(const swimmer *fish, const anatomy *body, body_part part, vec2 point) {
    if (part == PART_EYE) return 0x0a0f18;
    if (part == PART_LAMP) return 0xfff6b0;
    if (part == PART_SHELL) return colour_scale(fish->skin, 0.6f);
    if (part == PART_FIN) return colour_scale(fish->skin, 0.85f);
    float belly = point.y / body->depth;
    colour skin = colour_mix(colour_scale(fish->skin, 0.9f + 0.25f * min_f(belly, 0)), 0xffffff, 0.5f * belly);
    return part == PART_MARKING && fish->length >= MARKED_LENGTH
               ? colour_mix(skin, anatomy_accent(fish->look), anatomy_contrast(body))
               : skin;
}

static void draw_figure(const painter *self, const swimmer *fish) {
    anatomy body = anatomy_of(fish->look, fish->length, fish->beat);
    bool painted = fish->length >= PAINTED_LENGTH && self->depth >= COLOURS_256;
    // Colouring the water between the dots gives a body substance, but would put a small one in a box.
    bool tints = self->depth == COLOURS_TRUE && fish->length >= MARKED_LENGTH;
    pixel_box box = painter_clip(self, rect_around(fish->at, fish->length * ANATOMY_REACH));
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x++) {
            vec2 point = to_body(fish, (float)x + 0.5f, (float)y + 0.5f);
            body_part part = anatomy_part_at(&body, point);
            if (part == PART_NONE) continue;
            colour skin = colour_of(fish, &body, part, point);
            if (painted) canvas_paint(self->on, x, y, skin, 1);
            if (painted || part == PART_EYE) continue;
            if (tints && part != PART_FIN) canvas_paint(self->on, x, y, skin, 0.22f);
            canvas_dot(self->on, x, y, skin, fish->rank);
        }
    }
}

static void draw_swimmer(const painter *self, const swimmer *fish) {
    vec2 half = vec2_scale(fish->heading, (fish->length - 1) / 2);
    if (fish->length < DASH_LENGTH)
        stroke_dot(self, fish->at, fish->skin, RANK_DISTANT);
    else if (!self->unicode)
        draw_sprite(self, fish);
    else if (fish->length < FIGURE_LENGTH)
        stroke_line(self, vec2_sub(fish->at, half), vec2_add(fish->at, half), fish->skin, fish->rank);
    else
        draw_figure(self, fish);
}

static float length_in_pixels(const painter *self, const scene_animal *animal) {
    return ENLARGEMENT * (float)animal->length / self->viewpoint->scale;
}

static swimmer swimmer_of(const painter *self, const scene_animal *animal) {
    const species_look *look = &self->sea->species[animal->slot];
    bool hurried = animal->mood == SCENE_AFRAID || animal->mood == SCENE_CHASE || animal->mood == SCENE_FRENZY;
    colour skin = tinted(look, (float)(animal->tint - 128) / 5000);
    if (animal->mood == SCENE_FRENZY) skin = colour_mix(skin, 0xff3030, 0.7f);
    if (animal->mood == SCENE_AFRAID) skin = colour_mix(skin, 0xffffff, 0.45f);
    return (swimmer){
        .look = look,
        .at = camera_to_pixel(self->viewpoint, sea_position_of(animal, self->ticks_ahead)),
        .heading = vec2_with_length(vec2_add(animal->velocity, (vec2){0.01f, 0}), 1),
        .length = length_in_pixels(self, animal),
        .beat = painter_phase(self, (hurried ? 12 : 30) + look->length / 2) + noise_at(animal->id, 0, 0),
        .skin = skin,
        .rank = look->tier >= 3 ? RANK_HUNTER : RANK_PREY,
    };
}

int64_t sea_count_within(const scene *sea, rect area) {
    int64_t count = 0;
    for (size_t i = 0; i < sea->animal_count; i++) count += rect_holds(area, sea->animals[i].position);
    for (size_t i = 0; i < sea->cluster_count; i++)
        if (rect_holds(area, sea->clusters[i].position)) count += sea->clusters[i].count;
    return count;
}

// So that from afar, schools shine and strays recede.
static void fade_strays(const painter *self) {
    for (canvas_cell *each = self->on->cells; each < self->on->cells + self->on->columns * self->on->rows; each++)
        if (each->rank == RANK_DISTANT)
            each->ink = colour_mix(each->paint[0], each->ink, 0.2f + 0.24f * (float)__builtin_popcount(each->dots));
}

void draw_animals(const painter *self) {
    rect view = camera_view(self->viewpoint);
    float room = FULLEST * self->viewpoint->pixels.x * self->viewpoint->pixels.y / (self->unicode ? 1.0f : 3.0f);
    float share = min_f(room / (float)(sea_count_within(self->sea, view) + 1), 1);

    for (int pass = 0; pass < 2; pass++) { // the large go behind, so that they hide nothing
        for (size_t i = 0; i < self->sea->animal_count; i++) {
            const scene_animal *animal = &self->sea->animals[i];
            float length = length_in_pixels(self, animal);
            if ((length < PAINTED_LENGTH) != pass || (length < DASH_LENGTH && noise_at(animal->id, 1, 0) >= share))
                continue;
            if (!rect_holds(rect_grown(view, animal->length), sea_position_of(animal, self->ticks_ahead))) continue;
            swimmer fish = swimmer_of(self, animal);
            draw_swimmer(self, &fish);
        }
    }
    if (self->depth >= COLOURS_256) fade_strays(self);
}
