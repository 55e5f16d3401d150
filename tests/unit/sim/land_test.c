// What holds of every coast, whatever its seed and size.
#include "tests/unit/sim/scenes.h"

#include <stdlib.h>

static const uint32_t sizes[] = {SIM_MIN_FISH, 1000, 4000, 10000, 30000, 100000};

static uint32_t seeds_for(uint32_t fish) { return fish > 10000 ? 3 : 12; }

// A solid stands if its lower end is in the ground under the whole of its breadth.
static uint32_t count_floating(const sim_world *world) {
    uint32_t floating = 0;
    for (const object *thing = world->scenery.objects; thing < world->scenery.objects + world->scenery.count; thing++) {
        if (thing->kind == SIM_OBJECT_DEBRIS) continue;
        capsule shape = thing->shape;
        vec2 foot = shape.a.y > shape.b.y ? shape.a : shape.b;
        float breadth = object_is_solid(thing->kind) ? shape.radius : 0;
        float reach = thing->kind == SIM_OBJECT_REFUGE ? shape.radius / 2 : 0;
        bool stands = true;
        for (int step = -4; step <= 4; step++)
            stands &= foot.y + reach + 0.01f >= land_y(&world->scenery.land, foot.x + breadth * (float)step / 4);
        floating += !stands;
    }
    return floating;
}

enum { FLOOD_CELL = 6 }; // units

typedef struct {
    int32_t columns, rows;
    bool *reached;
} flood;

// The water that a small fish can swim to from the middle of the surface.
static flood flood_from_surface(const sim_world *world) {
    flood self = {(int32_t)world->size.x / FLOOD_CELL, (int32_t)world->size.y / FLOOD_CELL, NULL};
    size_t cells = (size_t)self.columns * (size_t)self.rows, count = 0;
    self.reached = memory_zeroed(cells, sizeof *self.reached);
    int32_t *queue = memory_zeroed(cells, sizeof *queue);
    self.reached[queue[count++] = self.columns / 2] = true;
    for (size_t next = 0; next < count; next++) {
        for (int32_t side = 0; side < 4; side++) {
            int32_t column = queue[next] % self.columns + (side == 0) - (side == 1);
            int32_t row = queue[next] / self.columns + (side == 2) - (side == 3), cell = row * self.columns + column;
            if (column < 0 || column >= self.columns || row < 0 || row >= self.rows || self.reached[cell]) continue;
            vec2 centre = {((float)column + 0.5f) * FLOOD_CELL, ((float)row + 0.5f) * FLOOD_CELL};
            if (!scenery_blocks(&world->scenery, centre, FLOOD_CELL / 2.0f, false))
                self.reached[queue[count++] = cell] = true;
        }
    }
    free(queue);
    return self;
}

// An animal that hugs a rock lies in a cell that the flood counts as rock, so the two cells round it count too.
static bool flood_is_near(const flood *self, vec2 point) {
    int32_t column = (int32_t)point.x / FLOOD_CELL, row = (int32_t)point.y / FLOOD_CELL;
    for (int32_t y = max_i(0, row - 2); y <= min_i(self->rows - 1, row + 2); y++)
        for (int32_t x = max_i(0, column - 2); x <= min_i(self->columns - 1, column + 2); x++)
            if (self->reached[y * self->columns + x]) return true;
    return false;
}

static uint32_t count_sealed_in(const sim_world *world) {
    flood open = flood_from_surface(world);
    uint32_t sealed = 0;
    EACH_ANIMAL(world, row) sealed += !flood_is_near(&open, animal_position(&world->animals, row));
    free(open.reached);
    return sealed;
}

Test(land, no_rock_floats_and_no_animal_is_sealed_in) {
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        for (uint32_t seed = 1; seed <= seeds_for(sizes[i]); seed++) {
            sim_world *world = quiet_sea(sizes[i], seed);
            run_ticks(world, sizes[i] > 10000 ? 10 : 120);
            cr_assert_gt(world->scenery.solid_count, world->scenery.land.count - 1, "%u fish, seed %u", sizes[i], seed);
            cr_assert_eq(count_floating(world), 0, "%u fish, seed %u", sizes[i], seed);
            cr_assert_eq(count_sealed_in(world), 0, "%u fish, seed %u", sizes[i], seed);
            sim_destroy(world);
        }
    }
}

Test(land, the_checks_see_a_ring_of_rocks_round_a_fish) {
    sim_world *world = bare_sea(1);
    add_one(world, SARDINE, middle(world), (vec2){1, 0});
    for (int i = 0; i < 12; i++)
        place(world, "rock", from_middle(world, 90 * cosf((float)i * 0.5236f), 90 * sinf((float)i * 0.5236f)), 35);
    cr_assert_eq(count_floating(world), 12);
    cr_assert_eq(count_sealed_in(world), 1);
    sim_destroy(world);
}

Test(land, each_seed_has_its_own_coast_with_every_kind_of_bed) {
    float last_area = 0;
    for (uint32_t seed = 1; seed <= 4; seed++) {
        sim_world *world = quiet_sea(30000, seed);
        sim_landmark marks[SIM_MAX_LANDMARKS];
        uint32_t named = 0;
        for (size_t i = sim_landmarks(world, marks); i-- > 0;) {
            named |= 1u << marks[i].place;
            cr_assert_not(land_covers(&world->scenery.land, marks[i].position));
        }
        cr_assert_eq(named, (1u << SIM_PLACE_COUNT) - 1, "seed %u names only %x", seed, named);
        cr_assert_neq(land_water_area(&world->scenery.land), last_area);
        last_area = land_water_area(&world->scenery.land);
        sim_destroy(world);
    }
}

Test(land, weed_and_algae_grow_in_the_light_and_vents_lie_in_the_dark) {
    sim_world *world = quiet_sea(30000, 1);
    run_ticks(world, 60);
    uint32_t weeds = 0, vents = 0;
    for (const object *thing = world->scenery.objects; thing < world->scenery.objects + world->scenery.count; thing++) {
        float light = sim_water_at(world, thing->shape.a).light;
        bool weed = thing->kind == SIM_OBJECT_SEAWEED, vent = thing->kind == SIM_OBJECT_VENT;
        cr_assert((!weed || light > 0.2f) && (!vent || light < 0.01f), "a %s in %g", sim_object_kind_names[thing->kind],
                  light);
        weeds += weed;
        vents += vent;
    }
    cr_assert(weeds > 20 && vents > 2, "%u weeds, %u vents", weeds, vents);
    float light[SIM_FOOD_KIND_COUNT] = {0}, pieces[SIM_FOOD_KIND_COUNT] = {0};
    for (const food *piece = world->food.items; piece < world->food.items + world->food.count; piece++) {
        light[piece->kind] += sim_water_at(world, piece->position).light;
        pieces[piece->kind]++;
    }
    cr_assert_gt(light[SIM_FOOD_ALGAE] / pieces[SIM_FOOD_ALGAE],
                 3 * light[SIM_FOOD_DETRITUS] / pieces[SIM_FOOD_DETRITUS]);
    sim_destroy(world);
}

Test(land, what_is_dropped_into_the_ground_arrives_in_the_water_above) {
    sim_world *world = quiet_sea(4000, 1);
    const land *ground = &world->scenery.land;
    uint32_t highest = 0;
    for (uint32_t point = 0; point < ground->count; point++)
        if (ground->y[point] < ground->y[highest]) highest = point;
    vec2 buried = world_clamp(world, vec2_add(land_point(ground, highest), (vec2){0, 400}), 100);
    cr_assert(land_covers(ground, buried));
    cr_assert_eq(apply(world, (sim_input){.kind = SIM_INPUT_FEED, .position = buried, .amount = 20}).count, 20);
    cr_assert_eq(apply(world, (sim_input){.kind = SIM_INPUT_PREDATOR, .position = buried, .amount = 3}).count, 3);
    for (const food *piece = world->food.items; piece < world->food.items + world->food.count; piece++)
        cr_assert_not(land_covers(ground, piece->position));
    run_ticks(world, 4);
    assert_sound(world);
    sim_destroy(world);
}
