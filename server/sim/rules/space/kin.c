#include "server/sim/rules/space/kin.h"

#include "server/sim/world.h"

#include <string.h>

enum { KIN_PERIOD = 32 }; // ticks

// The first of the animals' cells in a row or column of the map's, or the border's past the last.
static uint32_t first_within(uint32_t kin_line, uint32_t animal_lines) {
    return min_u((kin_line - 1) * KIN_CELL_SPAN + 1, animal_lines - 1);
}

// A row of cells has no more clusters than animals, so it can write them where its animals' rows begin.
static kin_cluster *room_of(const sim_world *world, uint32_t row) {
    const grid *index = &world->animals.index;
    return world->kin.clusters + index->start[(size_t)first_within(row, index->rows) * index->columns];
}

// Returns a bit for each slot that it met.
static uint64_t sum_cell(const sim_world *world, uint32_t column, uint32_t row, kin_cluster sums[SIM_SPECIES_SLOTS]) {
    const animal_store *animals = &world->animals;
    const grid *index = &animals->index;
    uint32_t left = first_within(column, index->columns), right = first_within(column + 1, index->columns);
    uint64_t met = 0;
    for (uint32_t line = first_within(row, index->rows); line < first_within(row + 1, index->rows); line++) {
        const uint32_t *start = index->start + (size_t)line * index->columns;
        for (uint32_t animal = start[left]; animal < start[right]; animal++) {
            uint32_t slot = animals->hot.status[animal].slot;
            sums[slot].position = vec2_add(sums[slot].position, animal_position(animals, animal));
            sums[slot].velocity = vec2_add(sums[slot].velocity, animal_velocity(animals, animal));
            sums[slot].count++;
            met |= UINT64_C(1) << slot;
        }
    }
    return met;
}

static void sum_row(void *context, uint32_t job) {
    const sim_world *world = context;
    const grid *layout = &world->kin.index;
    uint32_t row = job + 1, count = 0;
    kin_cluster sums[SIM_SPECIES_SLOTS] = {0}, *clusters = room_of(world, row);
    for (uint32_t column = 1; column < layout->columns - 1; column++) {
        for (uint64_t met = sum_cell(world, column, row, sums); met; met &= met - 1) {
            uint8_t slot = (uint8_t)__builtin_ctzll(met);
            kin_cluster sum = sums[slot];
            sums[slot] = (kin_cluster){0};
            if (!heeds_kin_map(&world->relations.habits[slot])) continue;
            clusters[count++] =
                (kin_cluster){vec2_scale(sum.position, 1 / sum.count), vec2_scale(sum.velocity, 1 / sum.count),
                              sum.count, row * layout->columns + column, slot};
        }
    }
    world->kin.row_counts[row] = count;
}

void kin_renew(sim_world *world) {
    // In a round, this is the hunters' beat, so nobody has taken a stride since the sort.
    if (world->tick % KIN_PERIOD != 8) return;
    kin_map *self = &world->kin;
    thread_pool_run(world->pool, self->index.rows - 2, sum_row, world);
    self->tick = world->tick;
    self->count = 0;
    for (uint32_t row = 1; row < self->index.rows - 1; self->count += self->row_counts[row++])
        memmove(self->clusters + self->count, room_of(world, row), self->row_counts[row] * sizeof *self->clusters);
    kin_index(self);
}
