#include "server/sim/stores/leaders.h"

#include "server/sim/stores/animal_walks.h"

uint32_t leaders_find(const leader_list *self, uint32_t actor) {
    for (uint32_t i = 0; i < self->count; i++)
        if (!self->items[i].migrating && self->items[i].actor == actor) return i;
    return NONE;
}

static bool is_leading(const leader_list *self, uint64_t id) {
    for (uint32_t i = 0; i < self->count; i++)
        if (self->items[i].id == id) return true;
    return false;
}

uint32_t leaders_nearest_candidate(const leader_list *self, const animal_store *animals, vec2 position, float range) {
    uint32_t best = NONE;
    float nearest = INFINITY;
    for (animal_walk near = animals_near(animals, position, range); animals_next(&near);) {
        if (near.distance_squared >= nearest || animal_hunts(animals, near.row) ||
            is_leading(self, animal_life(animals, near.row)->id))
            continue;
        best = near.row;
        nearest = near.distance_squared;
    }
    return best;
}

leader *leaders_add(leader_list *self, const animal_store *animals, uint32_t row, uint64_t end_tick) {
    assert(self->count < MOST_LEADERS && animal_is_alive(animals, row) && !animal_hunts(animals, row));
    leader *added = &self->items[self->count++];
    *added = (leader){.end_tick = end_tick, .id = animal_life(animals, row)->id, .handle = animals->hot.handle[row]};
    return added;
}

void leaders_release(leader_list *self, uint32_t actor) {
    uint32_t index = leaders_find(self, actor);
    if (index != NONE) self->items[index] = self->items[--self->count];
}
