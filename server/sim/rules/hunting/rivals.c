#include "server/sim/rules/hunting/rivals.h"

#include "server/sim/world.h"

// Of its own kind and of this length, so many in its territory halve its breeding. A longer hunter bears fewer.
static const float bearable_rivals = 7.5f, usual_length = 45;
static const float foreign_rivalry = 0.85f; // of another species of its own length, beside one of its own kind
static const float rivalry_range = 900;     // units
static const float hunting_ground = 480;    // units on each side
static const float prey_made_wary = 75;     // by each other hunter there
enum { MOST_RIVALS_SEEN = 96 };

float rivals_leave_room(const sim_world *world, uint32_t row) {
    const animal_store *animals = &world->animals;
    uint32_t slot = animals->hot.status[row].slot;
    vec2 position = animal_position(animals, row);
    float length = world->species[slot].traits[SIM_TRAIT_SIZE], rivals = 0;
    grid_walk walk = grid_sample(&world->threats.index, rect_around(position, rivalry_range), MOST_RIVALS_SEEN, 0);
    while (grid_next(&walk)) {
        const threat *other = &world->threats.items[walk.item];
        if (vec2_distance_squared(other->position, position) > rivalry_range * rivalry_range) continue;
        float its_length = world->species[other->slot].traits[SIM_TRAIT_SIZE];
        rivals +=
            other->slot == slot ? 1 : foreign_rivalry * square_f(min_f(length, its_length) / max_f(length, its_length));
    }
    // In a tank that is smaller than a territory, fewer are a crowd.
    float cramped = max_f(1, 3.14f * rivalry_range * rivalry_range / (2 * world->size.x * world->size.y));
    float crowd = max_f(0, rivals * (float)walk.stride - 2) * cramped * length / (usual_length * bearable_rivals);
    return 1 / (1 + crowd * crowd);
}

float rivals_leave_strike(const sim_world *world, vec2 position) {
    rect ground = rect_around(position, hunting_ground);
    float hunters = (float)grid_count_over(&world->threats.index, ground);
    float prey = max_f(1, (float)grid_count_over(&world->animals.index, ground) - hunters);
    return prey / (prey + prey_made_wary * max_f(0, hunters - 1));
}
