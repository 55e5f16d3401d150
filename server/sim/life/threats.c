#include "server/sim/life/threats.h"

#include "common/memory.h"
#include "server/sim/world.h"

#include <stdlib.h>
#include <string.h>

enum { LOOKAHEAD = 12 }; // hunters that one fetch from memory takes

void threats_create(sim_world *world) {
    uint32_t capacity = world->hunts.capacity;
    world->threats = (threat_store){.items = memory_zeroed(capacity, sizeof(threat)),
                                    .index = grid_create(world->size, 192),
                                    .unsorted = memory_zeroed(capacity, sizeof(threat)),
                                    .cells = memory_zeroed(capacity, sizeof(uint32_t)),
                                    .order = memory_zeroed(capacity, sizeof(uint32_t))};
}

void threats_destroy(sim_world *world) {
    threat_store *self = &world->threats;
    free(self->items);
    grid_destroy(&self->index);
    free(self->unsorted);
    free(self->cells);
    free(self->order);
}

// Sorts so many of the unsorted threats, whose cells are set, and alerts the cells within sight of them.
static void index_threats(sim_world *world, uint32_t count) {
    threat_store *self = &world->threats;
    const grid *cells = &world->animals.index;
    memset(world->alerts, 0, cells->cell_count);
    self->count = grid_sort(&self->index, self->cells, count, self->order);
    for (uint32_t i = 0; i < self->count; i++) {
        self->items[i] = self->unsorted[self->order[i]];
        float reach = self->items[i].range * trait_ranges[SIM_TRAIT_SIGHT].most;
        grid_mark(cells, world->alerts, rect_around(self->items[i].position, reach), ALERT_HUNTER);
    }
}

void threats_resume(sim_world *world) {
    threat_store *self = &world->threats;
    for (uint32_t i = 0; i < self->count; i++) {
        self->unsorted[i] = self->items[i];
        self->cells[i] = grid_cell(&self->index, self->items[i].position);
    }
    index_threats(world, self->count);
}

// A hunter on the attack is seen from afar; one that only passes is given a small berth.
void threats_renew(sim_world *world, const uint32_t *rows, uint32_t hunters) {
    threat_store *self = &world->threats;
    const animal_store *animals = &world->animals;
    bool scatters = world->round.under_way || world->tick % POTENTIAL_PERIOD == 0;
    for (uint32_t i = 0; i < hunters; i++) {
        uint32_t row = rows[i];
        animal_fetch_early(animals, rows[min_u(i + LOOKAHEAD, hunters - 1)]);
        animal_status status = animals->hot.status[row];
        bool attacking = sim_mood_is_attack(status.mood);
        vec2 ahead = vec2_add(animal_position(animals, row), animal_velocity(animals, row));
        self->unsorted[i] = (threat){ahead, attacking ? 1 : 0.5f, status.slot};
        self->cells[i] = status.mood == MOOD_DEAD ? self->index.cell_count : grid_cell(&self->index, ahead);
        if (scatters && attacking) potential_add(&world->potential, SIM_LAYER_DANGER, ahead, -3, 120);
    }
    index_threats(world, hunters);
}
