// Where a species' members are.
#include "server/sim/world.h"

enum { COLUMNS = 32, ROWS = 16 };

typedef struct {
    uint32_t count;
    vec2 sum;
} patch;

static bool is_member(const sim_world *world, uint32_t row, uint32_t slot) {
    return world->animals.hot.status[row].slot == slot && animal_is_alive(&world->animals, row);
}

// The mean of a patch may lie between two groups.
static vec2 member_nearest(const sim_world *world, uint32_t slot, vec2 point) {
    vec2 nearest = point;
    float least = INFINITY;
    for (uint32_t row = 0; row < world->animals.count.rows; row++) {
        if (!is_member(world, row, slot)) continue;
        vec2 position = animal_position(&world->animals, row);
        if (vec2_distance(position, point) >= least) continue;
        least = vec2_distance(position, point);
        nearest = position;
    }
    return nearest;
}

sim_whereabouts sim_whereabouts_of(const sim_world *world, uint32_t slot) {
    sim_whereabouts found = {0};
    patch patches[ROWS * COLUMNS] = {0}, *fullest = patches;
    for (uint32_t row = 0; row < world->animals.count.rows; row++) {
        if (!is_member(world, row, slot)) continue;
        vec2 position = world_clamp(world, animal_position(&world->animals, row), 1);
        found.counts[sim_place_at(world, position)]++;
        patch *own = &patches[(uint32_t)(position.y / world->size.y * ROWS) * COLUMNS +
                              (uint32_t)(position.x / world->size.x * COLUMNS)];
        own->sum = vec2_add(own->sum, position);
        if (++own->count > fullest->count) fullest = own;
    }
    if (fullest->count)
        found.densest = member_nearest(world, slot, vec2_scale(fullest->sum, 1 / (float)fullest->count));
    return found;
}
