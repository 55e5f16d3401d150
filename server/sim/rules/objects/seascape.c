#include "server/sim/rules/objects/seascape.h"

#include "server/sim/rules/objects/placement.h"
#include "server/sim/world.h"

typedef struct {
    sim_world *world;
    random_stream *random;
    float scale; // shrinks the scenery of a small tank
} composer;

static float between(composer *self, float low, float high) { return random_between(self->random, low, high); }

static float sized(composer *self, float low, float high) { return self->scale * between(self, low, high); }

static object *put(composer *self, sim_object_kind kind, vec2 a, vec2 b, float radius) {
    // Visitors and events get the rest.
    if (self->world->scenery.count >= self->world->scenery.capacity * 2 / 3) return NULL;
    return object_add(self->world, kind, (capsule){a, b, radius});
}

// Roots seaweed in the upper side of a rock.
static void plant(composer *self, capsule rock, uint32_t count, float tallest) {
    for (uint32_t i = 0; i < count; i++) {
        vec2 along = vec2_mix(rock.a, rock.b, random_unit(self->random));
        vec2 root = vec2_add_scaled(along, vec2_from_turns(between(self, 0.63f, 0.87f)), rock.radius - 3);
        float height = tallest * sized(self, 0.4f, 1);
        vec2 tip = {root.x + between(self, -0.12f, 0.12f) * height, root.y - height};
        if (!rect_holds(world_area(self->world, 0), root)) continue;
        object *weed = put(self, SIM_OBJECT_SEAWEED, root, tip, 10);
        if (weed) weed->level = between(self, 0.6f, 1);
    }
}

static void shelter(composer *self, vec2 beside) {
    float radius = sized(self, 70, 110);
    beside.y -= 0.7f * radius;
    put(self, SIM_OBJECT_REFUGE, beside, beside, radius);
}

// Kelp forests, bare boulder fields and vents follow each other along the floor.
static void lay_floor(composer *self) {
    vec2 size = self->world->size;
    float phase = random_unit(self->random), x = 0, next_vent = sized(self, 400, 1600);
    while (x < size.x) {
        float swell = sine_of_turns(phase + x / (2600 * self->scale));
        float radius = sized(self, 45, 110) * (1.3f + 0.6f * swell);
        capsule boulder = {
            {x, size.y + 0.3f * radius}, {x + radius * between(self, 0, 1.2f), size.y + 0.3f * radius}, radius};
        put(self, SIM_OBJECT_ROCK, boulder.a, boulder.b, radius);
        if (swell < 0.1f) plant(self, boulder, 3, 420);
        if (x > next_vent) {
            vec2 mouth = {x, size.y - 0.7f * radius};
            put(self, SIM_OBJECT_VENT, mouth, mouth, sized(self, 45, 75));
            next_vent = x + sized(self, 1800, 3200);
        }
        x = boulder.b.x + radius * between(self, 0.7f, 1.2f);
    }
}

// A shelf of coral that starts at a point and runs left or right, curving up like the rim of a bowl.
static void grow_shelf(composer *self, vec2 from, float side, float radius, uint32_t lengths) {
    float rise = between(self, -0.03f, 0.02f);
    for (uint32_t i = 0; i < lengths; i++) {
        vec2 step = vec2_scale(vec2_from_turns(-rise), radius * between(self, 1.8f, 3));
        capsule length = {from, {from.x + side * step.x, from.y + step.y}, radius};
        put(self, SIM_OBJECT_REEF, length.a, length.b, radius);
        plant(self, length, random_below(self->random, 4), 230);
        from = length.b;
        radius *= between(self, 0.7f, 0.88f);
        rise += between(self, 0.005f, 0.04f);
    }
}

static void raise_pinnacle(composer *self, float x, float height) {
    vec2 foot = {x, self->world->size.y};
    float base = min_f(0.11f * height, 420), side = 1;
    capsule drum = {foot, foot, base};
    while (foot.y - drum.b.y < height) {
        float radius = mix_f(base, 0.25f * base, (foot.y - drum.b.y) / height) * between(self, 0.85f, 1.1f);
        vec2 top = {drum.b.x + radius * between(self, -0.45f, 0.45f), drum.b.y};
        top.y -= radius * between(self, 1.1f, 1.8f);
        drum = (capsule){drum.b, top, radius};
        put(self, SIM_OBJECT_ROCK, drum.a, drum.b, radius);
        if (!random_chance(self->random, 0.45f)) continue;
        side = -side;
        grow_shelf(self, (vec2){top.x + side * 0.8f * radius, top.y}, side, min_f(0.45f * radius, 70), 3);
    }
    plant(self, (capsule){drum.b, drum.b, drum.radius}, 5, 300);
    shelter(self, (vec2){drum.b.x, drum.b.y - drum.radius});
}

static void float_reef(composer *self, vec2 centre) {
    float radius = sized(self, 32, 75);
    vec2 keel = {centre.x, centre.y + 0.5f * radius};
    put(self, SIM_OBJECT_ROCK, keel, keel, 1.25f * radius);
    grow_shelf(self, centre, -1, radius, 1 + random_below(self->random, 3));
    grow_shelf(self, centre, 1, radius, 1 + random_below(self->random, 3));
    if (random_chance(self->random, 0.6f)) shelter(self, (vec2){centre.x, centre.y - radius});
}

// One to a plot, and some plots empty: reefs never crowd each other, and every view has open water.
static void float_reefs(composer *self) {
    vec2 size = self->world->size;
    uint32_t columns = max_u(1, (uint32_t)(size.x / 1700)), rows = max_u(1, (uint32_t)(size.y / 1250));
    vec2 plot = {size.x / (float)columns, 0.75f * size.y / (float)rows};
    for (uint32_t row = 0; row < rows; row++) {
        for (uint32_t column = 0; column < columns; column++) {
            vec2 middle = {((float)column + 0.5f) * plot.x, 0.12f * size.y + ((float)row + 0.5f) * plot.y};
            vec2 centre = random_in_disc(self->random, middle, 0.33f * plot.y);
            rect room = rect_around(centre, 550 * self->scale);
            uint32_t neighbour;
            if (random_chance(self->random, 0.75f) &&
                !box_tree_query(self->world->scenery.solid_tree, room, &neighbour, 1))
                float_reef(self, centre);
        }
    }
}

void seascape_compose(sim_world *world, random_stream *random) {
    composer self = {world, random, clamp_f(world->size.y / 2500, 0.3f, 1)};
    lay_floor(&self);
    uint32_t pinnacles = max_u(1, (uint32_t)(world->size.x / 2800));
    for (uint32_t i = 0; i < pinnacles; i++) {
        float x = ((float)i + between(&self, 0.2f, 0.8f)) * world->size.x / (float)pinnacles;
        raise_pinnacle(&self, x, min_f(world->size.y, 12000) * between(&self, 0.18f, 0.5f));
    }
    objects_index(world);
    float_reefs(&self);
    objects_index(world);
    for (uint32_t i = 0; i < 1 + world->fish / 1500; i++) {
        vec2 point = scenery_open_water_near(&world->scenery, random_in_rect(random, world_area(world, 60)), true);
        put(&self, SIM_OBJECT_DEBRIS, point, point, between(&self, 6, 18));
    }
}
