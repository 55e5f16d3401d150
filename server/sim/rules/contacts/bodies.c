#include "server/sim/rules/contacts/bodies.h"

#include "common/memory.h"
#include "server/sim/rules/contacts/keep_clear.h"
#include "server/sim/world.h"

enum { CONTACT_PERIOD = 3 };
static const float longest_push = ANIMAL_SLACK - SIM_TOP_SPEED - 1, least_push_squared = 0.01f; // units
static const float spine_half_length = 0.3f, body_thickness = 0.16f; // the capsule, as shares of an animal's length
static const float least_radius_to_turn_fish = 13, small_fish_radius = 3; // units
static const float turning_share = 0.45f;                                 // of a small fish's speed
enum { MOST_FISH_TURNED = 64, SOLVER_PASSES = 3, HUNTERS_IN_JOB = 256 };

static capsule animal_body(const animal_store *animals, uint32_t row) {
    float length = animal_life(animals, row)->length;
    vec2 centre = animal_position(animals, row),
         half = vec2_with_length(animal_velocity(animals, row), spine_half_length * length);
    return (capsule){vec2_sub(centre, half), vec2_add(centre, half), body_thickness * length};
}

static void add_body(body_scratch *self, uint32_t index, capsule shape, uint32_t owner) {
    self->shapes[index] = shape;
    self->inverse_masses[index] = 1 / (1 + shape.radius * shape.radius);
    self->owners[index] = owner;
}

// Hunters that stride pass through each other, as small fish there do.
static void drop_unwatched_block(void *context, uint32_t block) {
    sim_world *world = context;
    hunt_store *hunts = &world->hunts;
    row_range places = block_rows(block, hunts->row_count);
    uint32_t kept = places.first;
    for (uint32_t i = places.first; i < places.end; i++) {
        uint32_t row = hunts->rows[kept] = hunts->rows[i];
        kept += (world->round.cells[world->animals.hot.cell[row]] & CELL_WATCHED) != 0;
    }
    hunts->block_counts[block] = kept - places.first;
}

static void drop_unwatched_hunters(sim_world *world) {
    hunt_store *hunts = &world->hunts;
    world_for_blocks(world, hunts->row_count, drop_unwatched_block, world);
    hunts->row_count = world_join_lists(hunts->rows, sizeof *hunts->rows, hunts->block_counts, hunts->row_count);
}

static void add_some_hunters(void *context, uint32_t job) {
    enum { LOOKAHEAD = 12 };
    sim_world *world = context;
    const animal_store *animals = &world->animals;
    const uint32_t *rows = world->hunts.rows;
    row_range places = job_range(job, HUNTERS_IN_JOB, world->hunts.row_count);
    for (uint32_t i = places.first; i < places.end; i++) {
        uint32_t distant = rows[min_u(i + 2 * LOOKAHEAD, places.end - 1)];
        animal_fetch_early(animals, distant);
        __builtin_prefetch(&animals->hot.handle[distant]);
        __builtin_prefetch(animal_life(animals, rows[min_u(i + LOOKAHEAD, places.end - 1)]));
        assert(animal_is_alive(animals, rows[i]));
        add_body(&world->scratch.bodies, i, animal_body(animals, rows[i]), rows[i]);
    }
}

static void move_debris(const sim_world *world, object *debris, vec2 step) {
    float radius = min_f(debris->shape.radius, LARGEST_BODY);
    debris->shape.a = debris->shape.b =
        keep_clear_step(world, debris->shape.a, radius, vec2_limit(step, SIM_TOP_SPEED), false);
}

static uint32_t drift_debris(sim_world *world, uint32_t count) {
    for (uint32_t i = 0; i < world->scenery.count; i++) {
        object *debris = &world->scenery.objects[i];
        if (debris->kind != SIM_OBJECT_DEBRIS) continue;
        vec2 flow = water_sample_at(&world->water, world_clamp(world, debris->shape.a, 1)).flow;
        move_debris(world, debris, vec2_scale(flow, (float)max_u(CONTACT_PERIOD, round_ticks(&world->round))));
        add_body(&world->scratch.bodies, count++, debris->shape, i);
    }
    return count;
}

// Small fish are too light to push back, so they are only turned aside.
static void turn_fish_aside(sim_world *world, const grid_band *part, capsule body) {
    animal_store *animals = &world->animals;
    rect area = rect_grown(capsule_bounds(body), small_fish_radius + 1);
    if (area.bottom < part->top || area.top > part->bottom) return;
    row_range own = {animals->index.start[part->cells.first], animals->index.start[part->cells.end]};
    for (grid_walk walk = grid_sample(&animals->index, area, MOST_FISH_TURNED, (uint32_t)world->tick);
         grid_next(&walk);) {
        if (walk.item < own.first || walk.item >= own.end) continue;
        vec2 position = animal_position(animals, walk.item), velocity = animal_velocity(animals, walk.item);
        contact touch;
        if (!rect_holds(area, position) ||
            !contact_between(body, (capsule){position, position, small_fish_radius}, &touch) ||
            animal_hunts(animals, walk.item))
            continue;
        vec2 turned = vec2_add_scaled(velocity, touch.normal, turning_share * vec2_length(velocity));
        animal_set_velocity(animals, walk.item, vec2_with_length(turned, vec2_length(velocity)));
    }
}

// Two bodies may turn the same fish, so each band of the sea meets them in order.
static void turn_band_aside(void *context, uint32_t index) {
    sim_world *world = context;
    const body_scratch *self = &world->scratch.bodies;
    const grid_band own = grid_band_of(&world->animals.index, (band){index, band_count(world->pool, self->count)});
    for (uint32_t i = 0; i < self->count; i++)
        if (i >= world->hunts.row_count || self->shapes[i].radius >= least_radius_to_turn_fish)
            turn_fish_aside(world, &own, self->shapes[i]);
}

// False if the solver has hardly moved it.
static bool find_push(capsule body, vec2 from, vec2 *push) {
    *push = vec2_limit(vec2_sub(vec2_mix(body.a, body.b, 0.5f), from), longest_push);
    return vec2_dot(*push, *push) >= least_push_squared;
}

static void push_some_hunters(void *context, uint32_t job) {
    sim_world *world = context;
    animal_store *animals = &world->animals;
    const body_scratch *self = &world->scratch.bodies;
    row_range places = job_range(job, HUNTERS_IN_JOB, world->hunts.row_count);
    for (uint32_t i = places.first; i < places.end; i++) {
        uint32_t row = self->owners[i];
        vec2 from = animal_position(animals, row), push;
        if (find_push(self->shapes[i], from, &push))
            animal_set_position(animals, row,
                                keep_clear_step(world, from, body_radius(animal_life(animals, row)), push, true));
    }
}

void bodies_step(sim_world *world) {
    if (world->round.under_way ? world->round.beat != BEAT_HUNT : world->tick % CONTACT_PERIOD != 2) return;
    body_scratch *self = &world->scratch.bodies;
    if (world->round.under_way) drop_unwatched_hunters(world);
    uint32_t hunters = world->hunts.row_count, jobs = job_count(hunters, HUNTERS_IN_JOB);
    thread_pool_run(world->pool, jobs, add_some_hunters, world);
    uint32_t count = self->count = drift_debris(world, hunters);
    uint32_t pairs =
        sweep_find_pairs(self->sweeper, world->pool, self->shapes, count, self->pairs, self->pair_capacity);
    contact_solver_run(self->solver,
                       (contact_problem){self->shapes, self->inverse_masses, count, self->pairs, pairs, SOLVER_PASSES});
    thread_pool_run(world->pool, jobs, push_some_hunters, world);
    thread_pool_run(world->pool, band_count(world->pool, count), turn_band_aside, world);
    for (uint32_t i = hunters; i < count; i++) {
        object *debris = &world->scenery.objects[self->owners[i]];
        vec2 push;
        if (find_push(self->shapes[i], debris->shape.a, &push)) move_debris(world, debris, push);
    }
}
