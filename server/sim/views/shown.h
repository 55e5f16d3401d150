// An animal as the interface shows it.
#pragma once

#include "server/sim/world.h"

// One that strides is shown where it would be if it swam, so that it does not jump.
static inline vec2 shown_position(const sim_world *world, uint32_t row) {
    const animal_store *animals = &world->animals;
    vec2 position = animal_position(animals, row);
    if (!world->round.under_way) return position;
    float owed = (float)round_ticks_owed(&world->round, animals->hot.cell[row]);
    vec2 shown = world_clamp(world, vec2_add_scaled(position, animal_velocity(animals, row), owed), 1);
    // Whatever blocks prey blocks hunters too, so the first test spares most animals a fetch of their life.
    bool blocked = scenery_blocks(&world->scenery, shown, 0, true) &&
                   scenery_blocks(&world->scenery, shown, 0, animal_hunts(animals, row));
    return blocked ? position : shown;
}

// What its row tells. Its handle stands in for its id.
static inline sim_animal shown_motion(const sim_world *world, uint32_t row, vec2 position) {
    const animal_store *animals = &world->animals;
    return (sim_animal){.id = animals->hot.handle[row],
                        .position = position,
                        .velocity = animal_velocity(animals, row),
                        .slot = animals->hot.status[row].slot,
                        .mood = animals->hot.status[row].mood};
}

static inline void show_life(sim_animal *shown, const life *own) {
    shown->id = own->id;
    shown->length = own->length;
    shown->tint = (uint8_t)random_scramble(own->id);
}
