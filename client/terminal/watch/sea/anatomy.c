#include "client/terminal/watch/sea/anatomy.h"

#include "protocol/genes.h"

#include <string.h>

#define X(constant, name) constant,
enum { GENES(X) DRAWN_GENES };
#undef X
_Static_assert((int)DRAWN_GENES == (int)LOOK_GENES, "a look carries every gene");

static bool shows(const species_look *look, int gene) { return look->genes[gene] > 127; }

anatomy anatomy_of(const species_look *look, float length_in_pixels, float beat) {
    anatomy self = {.thinnest = 0.5f / length_in_pixels, .beat = beat};
    const float *genes = self.genes;
    for (int i = 0; i < LOOK_GENES; i++) self.genes[i] = (float)look->genes[i] / 255;
    self.has_arms = shows(look, GENE_TENTACLES) || shows(look, GENE_BELL);
    self.rear = self.has_arms ? 0.08f : -0.3f + 0.8f * self.thinnest;
    self.depth = mix_f(0.27f, 0.04f, genes[GENE_ELONGATION]) * mix_f(0.7f, 1.15f, genes[GENE_WIDTH]);
    self.thickest =
        shows(look, GENE_BELL) ? self.rear + 0.04f : mix_f(self.rear, 0.5f, mix_f(0.5f, 0.75f, genes[GENE_TAPER]));
    return self;
}

// Negative beyond the body's ends.
static float half_depth_at(const anatomy *self, float x) {
    if (x < self->rear || x > 0.5f) return -1;
    bool front = x > self->thickest;
    float along = (x - self->thickest) / ((front ? 0.5f : self->rear) - self->thickest), parabola = 1 - along * along;
    float profile = front ? mix_f(sqrtf(parabola), 1 - along * sqrtf(along), self->genes[GENE_HEAD_POINT])
                          : mix_f(self->has_arms ? 0.6f : 0.16f, 1, parabola);
    return max_f(self->depth * profile, self->thinnest);
}

static bool is_marked(const anatomy *self, vec2 point) {
    float repeats = mix_f(8, 3.5f, self->genes[GENE_PATTERN_SCALE]);
    switch ((int)(self->genes[GENE_PATTERN] * 4.99f)) {
    case 0: return false;
    case 1: return fabsf(point.y) < 0.22f * self->depth;
    case 2: return sine_of_turns(point.x * repeats) > 0.3f;
    default: return sine_of_turns(point.x * repeats) * sine_of_turns(point.y * repeats) > 0.35f;
    }
}

// A triangle on the body's edge that leans toward the tail. `out` is the distance from that edge.
static bool in_fin(float x, float out, float front, float length, float height) {
    float along = (front - x) / length;
    return out > 0 && along > 0 && along < 1 && out < height * min_f(along / 0.75f, (1 - along) / 0.25f + 0.3f);
}

// However small the fish, a tail spreads wide enough to be seen.
static bool in_tail(const anatomy *self, vec2 point) {
    float along = (self->rear - point.x) / (self->rear + 0.5f + self->thinnest), wanted = self->genes[GENE_TAIL_SPAN];
    float span = max_f(0.26f * wanted, wanted > 0.25f ? 3.6f * self->thinnest : self->thinnest);
    float half = max_f(mix_f(0.16f * self->depth, span, along), self->thinnest);
    float notch = 0.55f * self->genes[GENE_TAIL_FORK] * (1 - fabsf(point.y) / span);
    return wanted > 0.08f && along >= 0 && along <= 1 - notch && fabsf(point.y) < half;
}

static bool in_arms(const anatomy *self, vec2 point) {
    float along = (self->rear - point.x) / (self->rear + 0.6f);
    int arms = clamp_i((int)(self->depth / self->thinnest / 2), 2, 5);
    for (int i = 0; along >= 0 && along <= 1 && i < arms; i++) {
        float side = 2 * (float)i / (float)(arms - 1) - 1;
        float curl = 0.06f * along * sine_of_turns(1.2f * along - self->beat + 0.3f * (float)i);
        float middle = side * self->depth * (0.5f + 0.7f * along) + curl;
        if (fabsf(point.y - middle) < max_f(0.03f * (1 - along), self->thinnest)) return true;
    }
    return false;
}

static bool on_line(const anatomy *self, vec2 point, vec2 from, vec2 to) {
    return capsule_distance((capsule){from, to, max_f(self->thinnest, 0.008f)}, point) < 0;
}

static bool in_pincers(const anatomy *self, vec2 point) {
    vec2 mirrored = {point.x, fabsf(point.y)}, wrist = {0.48f, self->depth + 0.06f};
    bool in_gape = mirrored.x > wrist.x + 0.02f && fabsf(mirrored.y - wrist.y) < 0.03f;
    return on_line(self, mirrored, (vec2){0.25f, 0.8f * self->depth}, wrist) ||
           (vec2_distance(mirrored, wrist) < 0.1f && !in_gape);
}

static bool in_appendage(const anatomy *self, vec2 point, float out) {
    const float *genes = self->genes;
    if (self->has_arms) return in_arms(self, point);
    if (in_tail(self, point)) return true;
    if (genes[GENE_ANTENNAE] > 0.5f && on_line(self, point, (vec2){0.45f, 0}, (vec2){0.6f, -0.25f})) return true;
    if (genes[GENE_CLAWS] > 0.6f && in_pincers(self, point)) return true;
    bool bristles = genes[GENE_SPINES] > 0.5f || (genes[GENE_CLAWS] > 0.5f && point.y > 0);
    if (bristles && out > 0 && out < 0.1f && sine_of_turns(point.x * 7) > 0.5f) return true;
    if (point.y < 0)
        return in_fin(point.x, out, mix_f(0.18f, 0.34f, genes[GENE_DORSAL_LENGTH]),
                      mix_f(0.2f, 0.6f, genes[GENE_DORSAL_LENGTH]), 0.18f * genes[GENE_DORSAL_HEIGHT]);
    return in_fin(point.x, out, 0.28f, 0.18f, 0.17f * genes[GENE_PECTORAL]) ||
           in_fin(point.x, out, 0.04f, 0.1f, 0.08f * genes[GENE_VENTRAL]) ||
           in_fin(point.x, out, -0.1f, 0.14f, 0.1f * genes[GENE_ANAL]);
}

body_part anatomy_part_at(const anatomy *self, vec2 point) {
    // A wave runs down the body, and grows toward the tail.
    float waves = mix_f(0.5f, 1.6f, square_f(self->genes[GENE_ELONGATION]));
    if (!self->has_arms) point.y += 0.05f * square_f(0.5f - point.x) * sine_of_turns(self->beat + waves * point.x);

    float half = half_depth_at(self, point.x), out = half < 0 ? -1 : fabsf(point.y) - half;
    if (half >= 0 && out <= 0) {
        vec2 eye = {self->has_arms ? 0.14f : 0.36f, -0.22f * self->depth};
        float eye_radius = max_f(0.045f * self->genes[GENE_EYE], 1.3f * self->thinnest);
        bool eye_shows = self->genes[GENE_EYE] > 0.1f && self->depth > 4 * self->thinnest;
        if (eye_shows && vec2_distance(point, eye) < eye_radius) return PART_EYE;
        if (self->genes[GENE_JAW] > 0.6f && eye_shows &&
            fabsf(point.y - 0.25f * self->depth) < 0.3f * (point.x - 0.36f))
            return PART_NONE;
        if (is_marked(self, point)) return PART_MARKING;
        return self->genes[GENE_SHELL] > 0.6f && point.y < 0.2f * self->depth && point.x < 0.3f ? PART_SHELL
                                                                                                : PART_BODY;
    }
    if (self->genes[GENE_LURE] > 0.5f) {
        vec2 lamp = {0.56f, -0.2f - 0.3f * self->depth};
        if (vec2_distance(point, lamp) < max_f(0.04f, 1.5f * self->thinnest)) return PART_LAMP;
        if (on_line(self, point, (vec2){0.25f, -self->depth}, lamp)) return PART_FIN;
    }
    return in_appendage(self, point, out) ? PART_FIN : PART_NONE;
}

colour anatomy_accent(const species_look *look) {
    return colour_from_hsv((float)look->genes[GENE_ACCENT_HUE] / 255, 0.6f, 0.9f);
}

float anatomy_contrast(const anatomy *self) { return self->genes[GENE_CONTRAST]; }

const char *anatomy_sprite(const species_look *look, int columns) {
    enum { SIZES = 5 };
    static const char *const fish[SIZES] = {">", "><>", "><(o>", "><(((o>", "><((((((o>"};
    static const char *const hunter[SIZES] = {">", ">=>", ">=^=>", ">==^=o>", ">====^===o>"};
    static const char *const eel[SIZES] = {"~", "~~>", "~~~o>", "~~~~~o>", "~~~~~~~~o>"};
    static const char *const armed[SIZES] = {")", "=))", "~=(:)", "~~==(:)", "~~~===( :)"};
    static const char *const clawed[SIZES] = {"m", "mm<", "/mmo<", "//mmmo<", "///mmmmo=<"};
    const char *const *sizes = shows(look, GENE_TENTACLES) || shows(look, GENE_BELL) ? armed
                               : shows(look, GENE_CLAWS)                             ? clawed
                               : look->genes[GENE_ELONGATION] > 215                  ? eel
                               : look->tier >= 3                                     ? hunter
                                                                                     : fish;
    int size = SIZES - 1;
    while (size > 0 && (int)strlen(sizes[size]) > columns) size--;
    return sizes[size];
}
