// The measurements that the outcomes are judged by.
#include "common/memory.h"
#include "server/sim/world.h"

#include <stdlib.h>

static const float local_radius = 60, crowded_distance = 6;

typedef struct {
    float nearest; // local_radius if nobody is that close
    float polarisation;
    uint32_t neighbours, kin;
} surroundings;

static surroundings look_round(const animal_store *animals, uint32_t row) {
    surroundings seen = {.nearest = local_radius};
    vec2 headings = vec2_with_length(animal_velocity(animals, row), 1);
    for (animal_walk near = animals_sampled(animals, animal_position(animals, row), local_radius, 2000, row);
         animals_next(&near);) {
        if (near.row == row) continue;
        seen.neighbours++;
        seen.nearest = min_f(seen.nearest, sqrtf(near.distance_squared));
        if (animals->hot.status[near.row].slot != animals->hot.status[row].slot) continue;
        seen.kin++;
        headings = vec2_add(headings, vec2_with_length(animal_velocity(animals, near.row), 1));
    }
    seen.polarisation = vec2_length(headings) / (float)(seen.kin + 1);
    return seen;
}

typedef struct {
    double sum, count;
} mean;

static void mean_add(mean *self, double value) {
    self->sum += value;
    self->count++;
}

static float mean_of(mean self) { return self.count > 0 ? (float)(self.sum / self.count) : 0; }

static int by_value(const void *a, const void *b) {
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

sim_survey sim_survey_of(const sim_world *world) {
    const animal_store *animals = &world->animals;
    float *nearest = memory_zeroed(animals->count.rows, sizeof *nearest), slowest = SIM_TOP_SPEED;
    size_t prey = 0;
    mean crowded = {0}, polarisation = {0}, neighbours = {0}, small_fish = {0}, hunters = {0}, celsius = {0};
    for (uint32_t row = 0; row < animals->count.rows; row++) {
        if (!animal_is_alive(animals, row)) continue;
        const life *own = animal_life(animals, row);
        const sim_species *species = &world->species[animals->hot.status[row].slot];
        slowest = min_f(slowest, vec2_length(animal_velocity(animals, row)));
        mean_add(&celsius, life_trait(own, SIM_TRAIT_TEMPERATURE));
        // A new species counts its generations from 0 again, so only the founders' are counted from the world's start.
        if (species->slot < SIM_FOUNDERS && species->trophic_tier == 1) mean_add(&small_fish, own->generation);
        if (species->slot < SIM_FOUNDERS && life_hunts(own)) mean_add(&hunters, own->generation);
        if (life_hunts(own)) continue;
        surroundings seen = look_round(animals, row);
        nearest[prey++] = seen.nearest;
        mean_add(&crowded, seen.nearest < crowded_distance);
        mean_add(&neighbours, seen.neighbours);
        // A fish on its own would count as perfectly aligned.
        if (seen.kin > 0) mean_add(&polarisation, seen.polarisation);
    }
    qsort(nearest, prey, sizeof *nearest, by_value);
    sim_survey survey = {.nearest_median = nearest[prey / 2],
                         .crowded_share = mean_of(crowded),
                         .polarisation = mean_of(polarisation),
                         .neighbours = mean_of(neighbours),
                         .slowest = slowest,
                         .small_fish_generation = mean_of(small_fish),
                         .hunter_generation = mean_of(hunters),
                         .preferred_celsius = mean_of(celsius),
                         .divergence = species_divergence(world->species)};
    free(nearest);
    return survey;
}
