#include "server/sim/stores/kin.h"

#include "common/memory.h"

#include <stdlib.h>

void kin_create(kin_map *self, vec2 size, uint32_t capacity) {
    *self = (kin_map){.clusters = memory_zeroed(capacity, sizeof *self->clusters),
                      .capacity = capacity,
                      .index = grid_create(size, KIN_CELL_SIZE),
                      .cells = memory_zeroed(capacity, sizeof *self->cells)};
    self->row_counts = memory_zeroed(self->index.rows, sizeof *self->row_counts);
}

void kin_destroy(kin_map *self) {
    free(self->clusters);
    grid_destroy(&self->index);
    free(self->cells);
    free(self->row_counts);
}

void kin_index(kin_map *self) {
    for (uint32_t i = 0; i < self->count; i++) self->cells[i] = self->clusters[i].cell;
    grid_count(&self->index, self->cells, self->count);
}

kin_sample kin_round(const kin_map *self, uint32_t slot, vec2 point, uint64_t tick) {
    float age = (float)(int32_t)(uint8_t)(tick - self->tick), total = 1e-3f;
    vec2 offsets = {0}, velocities = {0}, everybody = {0};
    for (grid_walk walk = grid_over(&self->index, rect_around(point, KIN_CELL_SIZE)); grid_next(&walk);) {
        const kin_cluster *cluster = &self->clusters[walk.item];
        vec2 offset = vec2_sub(vec2_add_scaled(cluster->position, cluster->velocity, age), point);
        float nearness = max_f(0, 1 - vec2_dot(offset, offset) * (1.0f / (KIN_RANGE * KIN_RANGE)));
        float presence = cluster->count * square_f(nearness), weight = (float)(cluster->slot == slot) * presence;
        everybody = vec2_add_scaled(everybody, offset, presence);
        offsets = vec2_add_scaled(offsets, offset, weight);
        velocities = vec2_add_scaled(velocities, cluster->velocity, weight);
        total += weight;
    }
    return (kin_sample){vec2_scale(offsets, 1 / total), vec2_scale(velocities, 1 / total), total / KIN_AREA,
                        vec2_scale(vec2_sub(everybody, offsets), 1.0f / KIN_AREA)};
}
