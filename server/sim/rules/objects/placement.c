#include "server/sim/rules/objects/placement.h"

#include "server/sim/rules/space/sort.h"
#include "server/sim/world.h"

vec2 water_point(const sim_world *world, float inset, random_stream *random) {
    vec2 point = random_in_rect(random, world_area(world, inset));
    for (int tries = 1; tries < 16 && land_covers(&world->scenery.land, point); tries++)
        point = random_in_rect(random, world_area(world, inset));
    return scenery_above_land(&world->scenery, point);
}

capsule object_shape(const sim_world *world, sim_object_kind kind, vec2 centre, float size, random_stream *random) {
    static const float usual[SIM_OBJECT_KIND_COUNT] = {
        [SIM_OBJECT_ROCK] = 70,   [SIM_OBJECT_REEF] = 170, [SIM_OBJECT_REFUGE] = 90,     [SIM_OBJECT_SEAWEED] = 90,
        [SIM_OBJECT_DEBRIS] = 16, [SIM_OBJECT_TRAP] = 36,  [SIM_OBJECT_NET] = 220,       [SIM_OBJECT_VORTEX] = 260,
        [SIM_OBJECT_HEATER] = 70, [SIM_OBJECT_VENT] = 60,  [SIM_OBJECT_FEAR_ZONE] = 170,
    };
    if (land_covers(&world->scenery.land, centre)) centre.y = land_y(&world->scenery.land, centre.x);
    if (size == 0) size = min_f(usual[kind], 0.2f * world->size.y);
    vec2 half = {random_between(random, -0.15f, 0.15f) * size, size};
    switch (kind) {
    case SIM_OBJECT_REEF:
        half = vec2_scale(vec2_perpendicular(half), 0.75f);
        return (capsule){vec2_add(centre, half), vec2_sub(centre, half), 0.25f * size};
    case SIM_OBJECT_SEAWEED: return (capsule){centre, vec2_add_scaled(centre, half, -2), 10};
    case SIM_OBJECT_NET: return (capsule){vec2_sub(centre, half), vec2_add(centre, half), 1};
    default: return (capsule){centre, centre, size};
    }
}

object *object_add(sim_world *world, sim_object_kind kind, capsule shape) {
    return scenery_add(&world->scenery, world->next_object_id++, kind, shape);
}

bool objects_index(sim_world *world) {
    bool fits = scenery_index(&world->scenery);
    potential_mark_obstacles(&world->potential, world->scenery.barriers, world->scenery.solid_count);
    return fits;
}

// Counts those that it has moved in the sorter, whose lists are not in use between sorts.
static void free_block(void *context, uint32_t block) {
    sim_world *world = context;
    animal_store *animals = &world->animals;
    row_range rows = block_rows(block, animals->count.rows);
    uint32_t moved = 0;
    for (uint32_t row = rows.first; row < rows.end; row++) {
        vec2 position = animal_position(animals, row);
        // Whatever blocks prey blocks hunters too, so the first test spares most animals a fetch of their life.
        if (!scenery_blocks(&world->scenery, position, 0, true)) continue;
        bool hunter = animal_hunts(animals, row);
        if (!scenery_blocks(&world->scenery, position, 0, hunter)) continue;
        animal_set_position(animals, row, scenery_open_water_near(&world->scenery, position, hunter));
        moved++;
    }
    world->sorter.block_counts[block] = moved;
}

void objects_settle(sim_world *world) {
    objects_index(world);
    world_for_blocks(world, world->animals.count.rows, free_block, world);
    uint32_t moved = 0;
    for (uint32_t block = 0; block < block_count(world->animals.count.rows); block++)
        moved += world->sorter.block_counts[block];
    if (moved > 0) animals_sort(world);
}
