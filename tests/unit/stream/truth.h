// A copy of all that is in a world, to check scenes against.
#pragma once

#include "tests/rig/rig.h"

typedef struct {
    uint64_t tick;
    sim_animal *animals; // by the low 32 bits of their ids
    sim_food *food;      // by id
    size_t animal_count, food_count;
} truth;

truth truth_of(const sim_world *world);
void truth_free(truth *self);

// NULL if there is none.
const sim_animal *truth_animal(const truth *self, uint32_t id);
const sim_food *truth_food(const truth *self, uint32_t id);
size_t truth_animals_in(const truth *self, rect area);
size_t truth_food_in(const truth *self, rect area);

// Within half a step along each axis.
bool within_step(vec2 seen, vec2 real, float step);
rect view_area(const stream_view *view);
// NULL if the scene lacks it.
const scene_object *find_object(const scene *seen, uint64_t id);
