#include "server/stream/shared/far_tile.h"

#include "protocol/frame/clusters.h"
#include "server/stream/shared/cluster_sums.h"

#include <string.h>

// One handful of pellets is worth showing.
static const float pellet_weight = 1e4f;

// The slots that a cell has any of, in the order met. The sums of the others are not set.
typedef struct {
    uint32_t count;
    uint8_t slots[CLUSTER_PELLETS + 1];
    bool met[CLUSTER_PELLETS + 1];
    cluster_sums sums[CLUSTER_PELLETS + 1];
} cell_census;

static cluster_sums *sums_of(cell_census *self, uint32_t slot) {
    if (!self->met[slot]) {
        self->met[slot] = true;
        self->slots[self->count++] = (uint8_t)slot;
        self->sums[slot] = (cluster_sums){0};
    }
    return &self->sums[slot];
}

static void write_cell(const world_reader *from, uint32_t square, rect cell, bit_writer *out) {
    cell_census census;
    memset(&census, 0, offsetof(cell_census, sums));
    size_t count;
    for (const sim_animal *animal = world_reader_animals_in_square(from, square, &count); count--; animal++)
        cluster_sums_add(sums_of(&census, animal->slot), cell, animal->position, animal->velocity,
                         cluster_weight_of(animal));
    for (const sim_food *food = world_reader_food_in_square(from, square, &count); count--; food++) {
        if (food->kind == SIM_FOOD_PELLETS)
            cluster_sums_add(sums_of(&census, CLUSTER_PELLETS), cell, food->position, (vec2){0, 0}, pellet_weight);
    }

    scene_cluster clusters[CLUSTERS_PER_CELL];
    uint32_t chosen = 0;
    for (; chosen < CLUSTERS_PER_CELL && census.count > 0; chosen++) {
        uint8_t *best = census.slots;
        for (uint8_t *slot = best + 1; slot < census.slots + census.count; slot++) {
            if (census.sums[*slot].weight > census.sums[*best].weight) best = slot;
        }
        clusters[chosen] = cluster_of(&census.sums[*best], *best, cell);
        *best = census.slots[--census.count];
    }
    clusters_write_cell(clusters, chosen, cell, out);
}

void far_tile_write(world_reader *from, tile_key tile, bit_writer *out) {
    for (uint32_t cell = 0; cell < CLUSTER_CELLS; cell++) {
        rect area = cluster_cell_area(tile, cell);
        if (cell % CLUSTER_GRID == 0) world_reader_survey(from, area, CLUSTER_GRID);
        write_cell(from, cell % CLUSTER_GRID, area, out);
    }
}
