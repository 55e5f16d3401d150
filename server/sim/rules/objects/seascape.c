#include "server/sim/rules/objects/seascape.h"

#include "server/sim/rules/objects/coast.h"
#include "server/sim/rules/objects/placement.h"
#include "server/sim/world.h"

// Sizes are in units, and shrink in a small tank.
typedef struct {
    float solid_chance, refuge_chance; // at each step along the bed
    sim_object_kind solid;
    float least_radius, most_radius, most_rise; // a solid's top rises so many radii above a boulder's
    float most_gap;
    float weed_spacing, tallest_weed;
} furnishing;

static const furnishing furnishings[SIM_PLACE_COUNT] = {
    [SIM_PLACE_REEF] = {0.8f, 0.14f, SIM_OBJECT_REEF, 26, 74, 2.4f, 110, 75, 130},
    [SIM_PLACE_KELP] = {0.45f, 0.14f, SIM_OBJECT_ROCK, 28, 70, 0.2f, 220, 17, 900},
    [SIM_PLACE_SLOPE] = {0.6f, 0.1f, SIM_OBJECT_ROCK, 45, 130, 1.2f, 160, 0, 0},
    [SIM_PLACE_SEAMOUNT] = {0.6f, 0.1f, SIM_OBJECT_ROCK, 45, 130, 1.6f, 160, 0, 0},
    [SIM_PLACE_PLAIN] = {0.3f, 0.08f, SIM_OBJECT_ROCK, 25, 95, 0.1f, 380, 0, 0},
    [SIM_PLACE_VENTS] = {0.9f, 0.08f, SIM_OBJECT_VENT, 42, 75, 0, 260, 0, 0},
};
static const float least_gap = 44; // units between two things, at every size: room for the largest animal

typedef struct {
    sim_world *world;
    const land *land;
    random_stream *random;
    float scale;
} composer;

static float between(composer *self, float low, float high) { return random_between(self->random, low, high); }

static float sized(composer *self, float low, float high) { return self->scale * between(self, low, high); }

static const furnishing *furnishing_at(const composer *self, float x) {
    return &furnishings[self->land->beds[land_point_near(self->land, x)]];
}

static object *put(composer *self, sim_object_kind kind, vec2 a, vec2 b, float radius) {
    // Visitors and events get the rest.
    if (self->world->scenery.count >= self->world->scenery.capacity * 2 / 3) return NULL;
    return object_add(self->world, kind, (capsule){a, b, radius});
}

// The bed's lowest point between two others.
static float lowest_bed(const land *ground, float left, float right) {
    float lowest = max_f(land_y(ground, left), land_y(ground, right));
    for (uint32_t point = land_point_near(ground, left); point <= land_point_near(ground, right); point++) {
        vec2 bed = land_point(ground, point);
        if (bed.x > left && bed.x < right) lowest = max_f(lowest, bed.y);
    }
    return lowest;
}

// A solid stands upright with its lower half in the ground, so it overhangs nothing and seals no water in.
// Returns its width.
static float stand_solid(composer *self, const furnishing *way, float left) {
    float radius = self->scale * mix_f(way->least_radius, way->most_radius, square_f(random_unit(self->random)));
    vec2 foot = {left + radius, lowest_bed(self->land, left, left + 2 * radius)};
    float bed = land_y(self->land, foot.x), rise = radius * way->most_rise * square_f(random_unit(self->random));
    if (foot.y - bed > 0.8f * radius) return 0; // too steep
    if (way->solid == SIM_OBJECT_VENT)
        put(self, SIM_OBJECT_VENT, (vec2){foot.x, bed}, (vec2){foot.x, bed}, radius);
    else
        put(self, way->solid, foot, (vec2){foot.x, foot.y - min_f(rise, 0.3f * bed)}, radius);
    return 2 * radius;
}

static float stand_refuge(composer *self, float left) {
    float radius = sized(self, 75, 115);
    vec2 centre = {left + radius, land_y(self->land, left + radius) - 0.25f * radius};
    if (lowest_bed(self->land, left, left + 2 * radius) - centre.y > 0.9f * radius) return 0;
    put(self, SIM_OBJECT_REFUGE, centre, centre, radius);
    return 2 * radius;
}

static void furnish_bed(composer *self) {
    const float widest = 260 * self->scale;
    float x = least_gap + sized(self, 0, 100);
    bool sheltered = false;
    while (x + widest + least_gap < self->world->size.x) {
        const furnishing *way = furnishing_at(self, x);
        // Every sea has a refuge.
        if (random_chance(self->random, way->refuge_chance) || (!sheltered && x > 0.15f * self->world->size.x)) {
            float width = stand_refuge(self, x);
            sheltered |= width > 0;
            x += width;
        } else if (random_chance(self->random, way->solid_chance)) {
            x += stand_solid(self, way, x);
        }
        x += least_gap + way->most_gap * self->scale * square_f(random_unit(self->random));
    }
}

// In groves, with glades between.
static void plant_seaweed(composer *self) {
    float phase = random_unit(self->random), x = 20;
    while (x < self->world->size.x - 20) {
        const furnishing *way = furnishing_at(self, x);
        vec2 root = {x, land_y(self->land, x) + 2};
        float grove = 0.5f + 0.5f * sine_of_turns(phase + x / (830 * self->scale));
        float height = min_f(way->tallest_weed * self->scale, 0.75f * root.y) * mix_f(0.55f, 1, grove);
        height *= between(self, 0.55f, 1);
        vec2 tip = {root.x + between(self, -0.08f, 0.08f) * height, root.y - height};
        object *weed = height > 0 ? put(self, SIM_OBJECT_SEAWEED, root, tip, 10) : NULL;
        if (weed) weed->level = between(self, 0.7f, 1);
        x += max_f(15, way->weed_spacing) * mix_f(2.2f, 0.6f, grove) * between(self, 0.6f, 1.4f);
    }
}

void seascape_compose(sim_world *world, random_stream *random) {
    coast_shape(&world->scenery.land, random);
    composer self = {world, &world->scenery.land, random, clamp_f(world->size.y / 2500, 0.4f, 1)};
    furnish_bed(&self);
    plant_seaweed(&self);
    objects_index(world);
    for (uint32_t i = 0; i < 1 + world->fish / 6000; i++) {
        vec2 point = scenery_open_water_near(&world->scenery, water_point(world, 60, random), true);
        put(&self, SIM_OBJECT_DEBRIS, point, point, between(&self, 6, 18));
    }
}
