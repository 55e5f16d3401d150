#include "server/sim/steering/guests.h"

#include "server/sim/world.h"

static void set_pointer(pointer *list, uint32_t *count, pointer given) {
    uint32_t soonest = 0, index = 0;
    for (; index < *count && list[index].actor != given.actor; index++)
        if (list[index].end_tick < list[soonest].end_tick) soonest = index;
    if (index == MOST_POINTERS) index = soonest;
    list[index] = given;
    *count = max_u(*count, index + 1);
}

static void expire_pointers(pointer *list, uint32_t *count, uint64_t tick) {
    for (uint32_t i = *count; i-- > 0;)
        if (list[i].end_tick < tick || list[i].radius == 0) list[i] = list[--*count];
}

void guests_scare(sim_world *world, uint32_t actor, vec2 position) {
    set_pointer(world->guests.scares, &world->guests.scare_count,
                (pointer){world->tick + ticks_of(0.5f), position, SCARE_RANGE, actor});
}

void guests_focus(sim_world *world, uint32_t actor, vec2 position, float radius) {
    set_pointer(world->guests.foci, &world->guests.focus_count,
                (pointer){world->tick + ticks_of(10), position, radius, actor});
}

static bool is_leading(const guests *self, uint64_t id) {
    for (uint32_t i = 0; i < self->leader_count; i++)
        if (self->leaders[i].id == id) return true;
    return false;
}

uint32_t guests_find_leader(const sim_world *world, vec2 position, float range) {
    const animal_store *animals = &world->animals;
    uint32_t best = NONE;
    float nearest = INFINITY;
    for (animal_walk near = animals_near(animals, position, range); animals_next(&near);) {
        if (near.distance_squared >= nearest || species_hunts(&world->species[animals->hot.status[near.row].slot]) ||
            is_leading(&world->guests, animal_life(animals, near.row)->id))
            continue;
        best = near.row;
        nearest = near.distance_squared;
    }
    return best;
}

uint32_t guests_leader_of(const sim_world *world, uint32_t actor) {
    for (uint32_t i = 0; i < world->guests.leader_count; i++)
        if (!world->guests.leaders[i].migrating && world->guests.leaders[i].actor == actor) return i;
    return NONE;
}

leader *guests_add_leader(sim_world *world, uint32_t row, float seconds) {
    leader *added = &world->guests.leaders[world->guests.leader_count++];
    *added = (leader){.end_tick = world->tick + ticks_of(seconds),
                      .id = animal_life(&world->animals, row)->id,
                      .handle = world->animals.hot.handle[row]};
    return added;
}

void guests_release(sim_world *world, uint32_t actor) {
    uint32_t index = guests_leader_of(world, actor);
    if (index != NONE) world->guests.leaders[index] = world->guests.leaders[--world->guests.leader_count];
}

void guests_expire(sim_world *world) {
    expire_pointers(world->guests.scares, &world->guests.scare_count, world->tick);
    expire_pointers(world->guests.foci, &world->guests.focus_count, world->tick);
}

// Every follower is given the same pull, from the school's centroid to the leader's goal, so they keep their places
// instead of racing for the leader's line.
static vec2 school_pull(const sim_world *world, const leader *self) {
    const animal_store *animals = &world->animals;
    vec2 sum = {0};
    float count = 1;
    for (animal_walk near = animals_sampled(animals, self->position, FOLLOWING_RANGE, 256, 0); animals_next(&near);) {
        if (animals->hot.status[near.row].slot != self->slot) continue;
        sum = vec2_add(sum, near.offset);
        count++;
    }
    vec2 goal = vec2_scale(self->direction, 80);
    return vec2_limit(vec2_scale(vec2_add_scaled(goal, sum, -1 / count), 1.0f / 80), 1);
}

// False once it has died, arrived or been let go.
static bool guide(sim_world *world, leader *self) {
    const animal_store *animals = &world->animals;
    self->row = animal_row_if_same(animals, self->handle, self->id);
    if (self->row == NONE || world->tick > self->end_tick) return false;
    self->slot = animals->hot.status[self->row].slot;
    self->position = animal_position(animals, self->row);
    if (course_is_under_way(&self->way, self->position, 60)) {
        self->direction = course_follow(world, &self->way, self->position, animal_velocity(animals, self->row));
    } else if (self->migrating) {
        return false;
    } else if (self->way.count > 0) {
        self->way = (course){0};
        self->direction = (vec2){0};
    }
    self->school_pull = school_pull(world, self);
    animals->hot.status[self->row].wait = 0;
    return true;
}

// In quarters, since one mark spans eight cells at most.
static void alert_round(sim_world *world, vec2 centre, float radius, uint8_t alert) {
    for (int quarter = 0; quarter < 4; quarter++) {
        vec2 middle = vec2_add_scaled(centre, (vec2){quarter & 1 ? 1 : -1, quarter & 2 ? 1 : -1}, radius / 2);
        grid_mark(&world->animals.index, world->alerts, rect_around(middle, radius / 2), alert);
    }
}

// Hunters' alerts last until they next decide, which clears the whole map.
static void clear_alerts(sim_world *world) {
    uint8_t *alerts = world->alerts;
    for (size_t cell = 0, end = world->animals.index.cell_count; cell < end; cell += sizeof(uint64_t))
        for (size_t i = 0; i < sizeof(uint64_t); i++) alerts[cell + i] &= ALERT_HUNTER;
}

void guests_step(sim_world *world) {
    guests *self = &world->guests;
    if (!round_is_at(&world->round, BEAT_HUNT)) clear_alerts(world);
    for (uint32_t i = self->leader_count; i-- > 0;)
        if (!guide(world, &self->leaders[i])) self->leaders[i] = self->leaders[--self->leader_count];
    for (uint32_t i = 0; i < self->leader_count; i++)
        alert_round(world, self->leaders[i].position, FOLLOWING_RANGE, ALERT_LEADER);
    for (uint32_t i = 0; i < self->scare_count; i++)
        alert_round(world, self->scares[i].position, SCARE_RANGE, ALERT_POINTER);
}
