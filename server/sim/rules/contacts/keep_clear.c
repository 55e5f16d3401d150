#include "server/sim/rules/contacts/keep_clear.h"

#include "common/memory.h"
#include "server/sim/geometry/slide.h"
#include "server/sim/world.h"

enum { MOST_OBSTACLES = 48 };

typedef struct {
    capsule shapes[MOST_OBSTACLES];
    uint32_t count; // may exceed what `shapes` holds
} obstacle_list;

static inline void list_obstacles(obstacle_list *found, const reach_index *index, vec2 point, float reach) {
    reach_list listed = reach_index_at(index, point);
    for (uint32_t i = 0; i < listed.count; i++) {
        capsule shape = listed.entries[i].shape;
        if (vec2_distance_squared(point, capsule_spine_point(shape, point)) > square_f(shape.radius + reach)) continue;
        if (found->count < MOST_OBSTACLES) found->shapes[found->count] = shape;
        found->count++;
    }
}

static inline void obstacles_round(obstacle_list *found, const sim_world *world, vec2 point, float reach, bool hunter) {
    found->count = 0;
    list_obstacles(found, &world->scenery.solids, point, reach);
    if (hunter) list_obstacles(found, &world->scenery.refuges, point, reach);
}

// Where the obstacles are too many to be sure of, it stays put and turns back.
static slide_result slide_among(const sim_world *world, const obstacle_list *obstacles, vec2 from, float radius,
                                vec2 step) {
    // Easing out of an overlap can be a longer move than the grid's slack allows; a point has none to ease out of.
    const float radii[] = {radius, 0.5f};
    for (size_t i = 0; i < COUNT_OF(radii) && obstacles->count <= MOST_OBSTACLES; i++) {
        slide_result slid =
            slide_circle(from, radii[i], step, obstacles->shapes, obstacles->count, world_area(world, 1));
        if (vec2_distance(from, slid.position) <= vec2_length(step) + 0.5f) return slid;
    }
    return (slide_result){.position = from, .velocity = vec2_scale(step, -1), .touched = 0};
}

static vec2 start_of(moved_rows moved, uint32_t row) {
    return (vec2){moved.from_x[row - moved.rows.first], moved.from_y[row - moved.rows.first]};
}

static bool may_have_touched(const sim_world *world, uint32_t row, vec2 from) {
    vec2 step = vec2_sub(animal_position(&world->animals, row), from);
    float length = fabsf(step.x) + fabsf(step.y);
    if (!world->round.under_way)
        return length > SLOW_STEP || scenery_may_touch(&world->scenery, world->animals.hot.cell[row], from);
    // It may have left its cell, and gone far. Each probe answers for a slow step before it and another after.
    int32_t probes = (int32_t)(length * (0.5f / SLOW_STEP)) + 1;
    for (int32_t i = 0; i < probes; i++) {
        vec2 probe = vec2_add_scaled(from, step, ((float)i + 0.5f) / (float)probes);
        if (scenery_may_touch(&world->scenery, grid_cell(&world->animals.index, probe), probe)) return true;
    }
    return false;
}

// Lists the rows that may have met a barrier on their way, and counts them.
static uint32_t list_close(const sim_world *world, moved_rows moved, uint32_t close[ANIMAL_BLOCK]) {
    _Static_assert(ROUND_TICKS * SIM_TOP_SPEED + LARGEST_BODY <= SCENERY_REACH, "a stride must stay within reach");
    const animal_store *animals = &world->animals;
    uint8_t within_reach = world->round.under_way ? NEAR_SOLID | NEAR_REFUGE : TOUCHING_BARRIER;
    uint32_t count = 0;
    for (marked_walk walk = animals_marked(animals, moved.rows, world->scenery.near, within_reach);
         animals_next_marked(&walk);) {
        for (uint32_t row = walk.rows.first; row < walk.rows.end; row++) {
            if (!may_have_touched(world, row, start_of(moved, row))) continue;
            __builtin_prefetch(animal_life(animals, row));
            close[count++] = row;
        }
    }
    return count;
}

void keep_clear(sim_world *world, moved_rows moved) {
    animal_store *animals = &world->animals;
    uint32_t close[ANIMAL_BLOCK], close_count = list_close(world, moved, close);
    for (uint32_t i = 0; i < close_count; i++) {
        uint32_t row = close[i];
        vec2 from = start_of(moved, row), step = vec2_sub(animal_position(animals, row), from);
        float length = fabsf(step.x) + fabsf(step.y);
        bool hunter = animal_hunts(animals, row);
        obstacle_list obstacles;
        obstacles_round(&obstacles, world, from, LARGEST_BODY + length, hunter);
        if (obstacles.count == 0) continue;
        slide_result slid = slide_among(world, &obstacles, from, body_radius(animal_life(animals, row)), step);
        if (slid.touched < 0) continue;
        animal_set_position(animals, row, slid.position);
        // One that hits head-on turns back; none is left at rest.
        float speed = vec2_length(slid.velocity) / moved.ticks;
        vec2 onward = speed > 0.05f ? slid.velocity : vec2_scale(animal_velocity(animals, row), -1);
        animal_set_velocity(animals, row, vec2_with_length(onward, max_f(speed, 0.5f)));
    }
}

vec2 keep_clear_step(const sim_world *world, vec2 from, float radius, vec2 step, bool hunter) {
    obstacle_list obstacles;
    obstacles_round(&obstacles, world, from, radius + vec2_length(step), hunter);
    return slide_among(world, &obstacles, from, radius, step).position;
}
