#include "server/sim/contacts/bodies.h"

#include "common/memory.h"
#include "server/sim/contacts/slide.h"
#include "server/sim/world.h"

#include <stdlib.h>

enum { CONTACT_PERIOD = 3, MOST_OBSTACLES = 48 };
static const float longest_push = ANIMAL_SLACK - SIM_TOP_SPEED - 1, smallest_bulldozer = 13;

void bodies_create(sim_world *world) {
    body_scratch *self = &world->bodies;
    uint32_t capacity = world->hunts.capacity + world->scenery.capacity;
    self->pair_capacity = 2 * capacity;
    self->sweeper = sweep_create(capacity);
    self->solver = contact_solver_create(capacity, self->pair_capacity);
    self->shapes = memory_zeroed(capacity, sizeof *self->shapes);
    self->inverse_masses = memory_zeroed(capacity, sizeof *self->inverse_masses);
    self->owners = memory_zeroed(capacity, sizeof *self->owners);
    self->pairs = memory_zeroed(self->pair_capacity, sizeof *self->pairs);
}

void bodies_destroy(sim_world *world) {
    body_scratch *self = &world->bodies;
    sweep_destroy(self->sweeper);
    contact_solver_destroy(self->solver);
    free(self->shapes);
    free(self->inverse_masses);
    free(self->owners);
    free(self->pairs);
}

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

static float body_radius(const life *self) { return min_f(LARGEST_BODY, 1 + 0.15f * (float)self->length); }

static vec2 start_of(bodies_moved moved, uint32_t row) {
    return (vec2){moved.from_x[row - moved.rows.first], moved.from_y[row - moved.rows.first]};
}

static bool may_have_brushed(const sim_world *world, uint32_t row, vec2 from) {
    vec2 step = vec2_sub(animal_position(&world->animals, row), from);
    float length = fabsf(step.x) + fabsf(step.y);
    if (!world->round.under_way)
        return length > SLOW_STEP || scenery_brushes(&world->scenery, world->animals.hot.cell[row], from);
    // It may have left its cell, and gone far. Each probe answers for a slow step before it and another after.
    int32_t probes = (int32_t)(length * (0.5f / SLOW_STEP)) + 1;
    for (int32_t i = 0; i < probes; i++) {
        vec2 probe = vec2_add_scaled(from, step, ((float)i + 0.5f) / (float)probes);
        if (scenery_brushes(&world->scenery, grid_cell(&world->animals.index, probe), probe)) return true;
    }
    return false;
}

// Lists the rows that may have met a barrier on their way, and counts them.
static uint32_t list_close(const sim_world *world, bodies_moved moved, uint32_t close[ANIMAL_BLOCK]) {
    _Static_assert(ROUND_TICKS * SIM_TOP_SPEED + LARGEST_BODY <= SCENERY_REACH, "a stride must stay within reach");
    const animal_store *animals = &world->animals;
    uint8_t within_reach = world->round.under_way ? NEAR_SOLID | NEAR_REFUGE : TOUCHING_BARRIER;
    uint32_t count = 0;
    for (marked_walk walk = animals_marked(animals, moved.rows, world->scenery.near, within_reach);
         animals_next_marked(&walk);) {
        for (uint32_t row = walk.rows.first; row < walk.rows.end; row++) {
            if (!may_have_brushed(world, row, start_of(moved, row))) continue;
            __builtin_prefetch(animal_life(animals, row));
            close[count++] = row;
        }
    }
    return count;
}

void bodies_keep_clear(sim_world *world, bodies_moved moved) {
    animal_store *animals = &world->animals;
    uint32_t close[ANIMAL_BLOCK], close_count = list_close(world, moved, close);
    for (uint32_t i = 0; i < close_count; i++) {
        uint32_t row = close[i];
        vec2 from = start_of(moved, row), step = vec2_sub(animal_position(animals, row), from);
        float stride = fabsf(step.x) + fabsf(step.y);
        bool hunter = species_hunts(&world->species[animals->hot.status[row].slot]);
        obstacle_list obstacles;
        obstacles_round(&obstacles, world, from, LARGEST_BODY + stride, hunter);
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

static vec2 moved_by(const sim_world *world, vec2 from, float radius, vec2 step, bool hunter) {
    obstacle_list obstacles;
    obstacles_round(&obstacles, world, from, radius + vec2_length(step), hunter);
    return slide_among(world, &obstacles, from, radius, step).position;
}

static capsule animal_body(const animal_store *animals, uint32_t row) {
    float length = animal_life(animals, row)->length;
    vec2 centre = animal_position(animals, row), half = vec2_with_length(animal_velocity(animals, row), 0.3f * length);
    return (capsule){vec2_sub(centre, half), vec2_add(centre, half), 0.16f * length};
}

static void add_body(body_scratch *self, uint32_t index, capsule shape, uint32_t owner) {
    self->shapes[index] = shape;
    self->inverse_masses[index] = 1 / (1 + shape.radius * shape.radius);
    self->owners[index] = owner;
}

// Hunters that stride pass through each other, as small fish there do.
static void drop_unwatched_hunters(sim_world *world) {
    hunt_store *hunts = &world->hunts;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < hunts->row_count; i++) {
        uint32_t row = hunts->rows[kept] = hunts->rows[i];
        kept += world->round.cells[world->animals.hot.cell[row]] & CELL_WATCHED;
    }
    hunts->row_count = kept;
}

static uint32_t list_hunters(sim_world *world) {
    enum { LOOKAHEAD = 12 };
    const animal_store *animals = &world->animals;
    const uint32_t *rows = world->hunts.rows;
    uint32_t count = 0, listed = world->hunts.row_count;
    for (uint32_t i = 0; i < listed; i++) {
        uint32_t distant = rows[min_u(i + 2 * LOOKAHEAD, listed - 1)];
        animal_fetch_early(animals, distant);
        __builtin_prefetch(&animals->hot.handle[distant]);
        __builtin_prefetch(animal_life(animals, rows[min_u(i + LOOKAHEAD, listed - 1)]));
        if (animal_is_alive(animals, rows[i]))
            add_body(&world->bodies, count++, animal_body(animals, rows[i]), rows[i]);
    }
    return count;
}

static void move_debris(const sim_world *world, object *debris, vec2 step) {
    float radius = min_f(debris->shape.radius, LARGEST_BODY);
    debris->shape.a = debris->shape.b =
        moved_by(world, debris->shape.a, radius, vec2_limit(step, SIM_TOP_SPEED), false);
}

static uint32_t drift_debris(sim_world *world, uint32_t count) {
    for (uint32_t i = 0; i < world->scenery.count; i++) {
        object *debris = &world->scenery.objects[i];
        if (debris->kind != SIM_OBJECT_DEBRIS) continue;
        vec2 flow = water_sample_at(&world->water, world_clamp(world, debris->shape.a, 1)).flow;
        move_debris(world, debris, vec2_scale(flow, (float)max_u(CONTACT_PERIOD, round_ticks(&world->round))));
        add_body(&world->bodies, count++, debris->shape, i);
    }
    return count;
}

// Small fish are too light to push back, so they are only turned aside.
static void turn_fish_aside(sim_world *world, capsule body) {
    animal_store *animals = &world->animals;
    rect area = rect_grown(capsule_bounds(body), 4);
    for (grid_walk walk = grid_sample(&animals->index, area, 64, (uint32_t)world->tick); grid_next(&walk);) {
        vec2 position = animal_position(animals, walk.item), velocity = animal_velocity(animals, walk.item);
        contact touch;
        if (!rect_holds(area, position) || species_hunts(&world->species[animals->hot.status[walk.item].slot]) ||
            !contact_between(body, (capsule){position, position, 3}, &touch))
            continue;
        vec2 turned = vec2_add_scaled(velocity, touch.normal, 0.45f * vec2_length(velocity));
        animal_set_velocity(animals, walk.item, vec2_with_length(turned, vec2_length(velocity)));
    }
}

void bodies_step(sim_world *world) {
    if (world->round.under_way ? world->round.beat != BEAT_HUNT : world->tick % CONTACT_PERIOD != 2) return;
    body_scratch *self = &world->bodies;
    animal_store *animals = &world->animals;
    if (world->round.under_way) drop_unwatched_hunters(world);
    uint32_t hunters = list_hunters(world), count = drift_debris(world, hunters);
    uint32_t pairs = sweep_find_pairs(self->sweeper, self->shapes, count, self->pairs, self->pair_capacity);
    contact_solver_run(self->solver,
                       (contact_problem){self->shapes, self->inverse_masses, count, self->pairs, pairs, 3});
    for (uint32_t i = 0; i < count; i++) {
        capsule body = self->shapes[i];
        uint32_t owner = self->owners[i];
        vec2 from = i < hunters ? animal_position(animals, owner) : world->scenery.objects[owner].shape.a;
        vec2 push = vec2_limit(vec2_sub(vec2_mix(body.a, body.b, 0.5f), from), longest_push);
        if (i >= hunters || body.radius >= smallest_bulldozer) turn_fish_aside(world, body);
        if (vec2_dot(push, push) < 0.01f) continue;
        if (i < hunters)
            animal_set_position(animals, owner,
                                moved_by(world, from, body_radius(animal_life(animals, owner)), push, true));
        else
            move_debris(world, &world->scenery.objects[owner], push);
    }
}
