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

// Two vec2 side by side, on which each operation is done at once.
typedef float two_vectors __attribute__((vector_size(4 * sizeof(float))));

kin_sample kin_round(const kin_map *self, uint32_t slot, vec2 point, uint64_t tick) {
    float age = (float)(int32_t)(uint8_t)(tick - self->tick), total = 1e-3f;
    const two_vectors origin = {point.x, point.y};
    two_vectors own = {0}, everybody = {0}; // offsets, and then velocities
    grid_walk walk = grid_over(&self->index, rect_around(point, KIN_CELL_SIZE));
    for (size_t line = 0; line < walk.rows_left; line++) {
        const uint32_t *start = walk.row + line * walk.columns;
        for (const kin_cluster *each = self->clusters + start[0]; each < self->clusters + start[walk.width]; each++) {
            two_vectors seen = {each->position.x, each->position.y, each->velocity.x, each->velocity.y};
            seen = seen + (two_vectors){each->velocity.x, each->velocity.y} * age - origin;
            two_vectors squares = seen * seen;
            float nearness = max_f(0, 1 - (squares[0] + squares[1]) * (1.0f / (KIN_RANGE * KIN_RANGE)));
            static const float belongs[] = {0, 1}; // a branch on the species would mispredict
            float presence = each->count * square_f(nearness), weight = belongs[each->slot == slot] * presence;
            everybody += seen * presence;
            own += seen * weight;
            total += weight;
        }
    }
    vec2 offsets = {own[0], own[1]};
    return (kin_sample){vec2_scale(offsets, 1 / total), vec2_scale((vec2){own[2], own[3]}, 1 / total), total / KIN_AREA,
                        vec2_scale(vec2_sub((vec2){everybody[0], everybody[1]}, offsets), 1.0f / KIN_AREA)};
}
