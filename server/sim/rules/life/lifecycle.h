// Animals entering the world and leaving it.
#pragma once

#include "common/random.h"
#include "server/sim/stores/animals.h"

typedef struct {
    uint32_t slot, generation;
    const uint8_t *genes;
    vec2 position, heading;
    float age_share; // of its lifespan: 0 for the newborn
} animal_def;

// Returns its handle, or NONE in a full world. One placed in a rock starts in the nearest open water.
uint32_t animal_add(sim_world *world, const animal_def *def);
// Adds adults of a species' own genome in a school round a point. Returns how many there was room for.
uint32_t animal_add_school(sim_world *world, uint32_t slot, vec2 centre, uint32_t count);
// The same, with most of their lives ahead of them, as the first of any new species have.
uint32_t animal_add_brood(sim_world *world, uint32_t slot, vec2 centre, uint32_t count);
void animal_kill(sim_world *world, uint32_t row, sim_death cause);
void animal_eat_other(sim_world *world, uint32_t hunter_row, uint32_t prey_row);
// For a group that has become a species of its own. It must not be the last of its old one.
void animal_change_species(sim_world *world, uint32_t row, uint32_t slot);

// How many more of a species the world can hold.
uint32_t room_for_members(const sim_world *world, const sim_species *species);
void animal_add_young(sim_world *world, uint32_t mother_row, uint32_t slot, const uint8_t *genes, uint32_t generation,
                      vec2 position);
// Close to the mother.
vec2 animal_birthplace(const sim_world *world, uint32_t mother_row, random_stream *random);

// How many of a species arrive together, and somewhere in its own water for so many.
uint32_t species_group_size(const sim_world *world, uint32_t slot, random_stream *random);
vec2 species_home_water(const sim_world *world, uint32_t slot, uint32_t count, random_stream *random);
