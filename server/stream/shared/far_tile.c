#include "server/stream/shared/far_tile.h"

#include "protocol/frame/clusters.h"

// Positions are from the cell's corner, which keeps the squares precise.
typedef struct {
    uint32_t count;
    float weight; // its claim to a place among the cell's clusters
    vec2 positions, squares, velocities;
} sums;

// A hunter among a thousand small fish is still worth showing, and so is one handful of pellets.
static const float pellet_weight = 1e4f;
static float animal_weight(const sim_animal *animal) { return square_f(animal->length) + 1; }

static void add_member(sums *self, rect cell, vec2 position, vec2 velocity, float weight) {
    vec2 offset = vec2_sub(position, (vec2){cell.left, cell.top});
    self->count++;
    self->weight += weight;
    self->positions = vec2_add(self->positions, offset);
    self->squares = vec2_add(self->squares, (vec2){square_f(offset.x), square_f(offset.y)});
    self->velocities = vec2_add(self->velocities, velocity);
}

static scene_cluster cluster_of(const sums *self, uint32_t slot, rect cell) {
    float share = 1 / (float)self->count;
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

static void write_cell(lookout *from, rect cell, bit_writer *out) {
    sums slots[CLUSTER_PELLETS + 1] = {0};
    size_t count;
    const sim_animal *animals = lookout_animals(from, cell, &count);
    for (size_t i = 0; i < count; i++)
        add_member(&slots[animals[i].slot], cell, animals[i].position, animals[i].velocity, animal_weight(&animals[i]));
    const sim_food *food = lookout_food(from, cell, &count);
    for (size_t i = 0; i < count; i++) {
        if (food[i].kind == SIM_FOOD_PELLETS)
            add_member(&slots[CLUSTER_PELLETS], cell, food[i].position, (vec2){0, 0}, pellet_weight);
    }

    scene_cluster clusters[CLUSTERS_PER_CELL];
    uint32_t chosen = 0;
    while (chosen < CLUSTERS_PER_CELL) {
        uint32_t best = 0;
        for (uint32_t slot = 1; slot <= CLUSTER_PELLETS; slot++) {
            if (slots[slot].weight > slots[best].weight) best = slot;
        }
        if (slots[best].weight == 0) break;
        clusters[chosen++] = cluster_of(&slots[best], best, cell);
        slots[best].weight = 0;
    }
    clusters_write_cell(clusters, chosen, cell, out);
}

void far_tile_write(lookout *from, tile_key tile, bit_writer *out) {
    for (uint32_t cell = 0; cell < CLUSTER_CELLS; cell++) write_cell(from, cluster_cell_area(tile, cell), out);
}
