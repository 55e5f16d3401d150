// Adds up things in a cell to make a cluster of them.
#pragma once

#include "protocol/frame/scene.h"
#include "server/sim/sim.h"

// Positions are from the cell's corner, which keeps the squares precise.
typedef struct {
    uint32_t count;
    float weight; // its claim to a place among the cell's clusters
    vec2 positions, squares, velocities;
} cluster_sums;

// A hunter among a thousand small fish is still worth showing.
static inline float cluster_weight_of(const sim_animal *animal) { return square_f(animal->length) + 1; }

static inline void cluster_sums_add(cluster_sums *self, rect cell, vec2 position, vec2 velocity, float weight) {
    vec2 offset = vec2_sub(position, (vec2){cell.left, cell.top});
    self->count++;
    self->weight += weight;
    self->positions = vec2_add(self->positions, offset);
    self->squares = vec2_add(self->squares, (vec2){square_f(offset.x), square_f(offset.y)});
    self->velocities = vec2_add(self->velocities, velocity);
}

static inline scene_cluster cluster_of(const cluster_sums *self, uint32_t slot, rect cell) {
    float share = 1 / (float)max_u(self->count, 1);
    vec2 mean = vec2_scale(self->positions, share);
    return (scene_cluster){
        .position = vec2_add(mean, (vec2){cell.left, cell.top}),
        .velocity = vec2_scale(self->velocities, share),
        .spread = {sqrtf(max_f(self->squares.x * share - square_f(mean.x), 0)),
                   sqrtf(max_f(self->squares.y * share - square_f(mean.y), 0))},
        .count = self->count,
        .slot = (uint8_t)slot,
    };
}
