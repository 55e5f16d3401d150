#include "server/sim/rules/space/rounds.h"

#include "server/sim/rules/space/detail.h"
#include "server/sim/world.h"

#include <string.h>

enum {
    // The tick of each four that a round starts on. It keeps the field's update off the sort's beat, the longest.
    FIRST_TICK = 3,
    BAND = 16, // rows of cells that stride together. Bands alternate, so that every thread gets some of each beat
};

// Marks every cell that the disc touches. It stays off the border, so each has eight cells round it.
static void watch(uint8_t *cells, const grid *index, vec2 centre, float radius) {
    for (uint32_t row = grid_row(index, centre.y - radius); row <= grid_row(index, centre.y + radius); row++) {
        float off_centre = max_f(0, fabsf(grid_centre(index, 0, row).y - centre.y) - index->cell_size / 2);
        float half_width = sqrtf(max_f(0, radius * radius - off_centre * off_centre));
        uint32_t first = row * index->columns + grid_column(index, centre.x - half_width);
        uint32_t end = row * index->columns + grid_column(index, centre.x + half_width) + 1;
        memset(cells + first, CELL_WATCHED, end - first);
        for (uint32_t cell = first - 1; cell <= end; cell++) {
            cells[cell - index->columns] |= CELL_IN_SIGHT;
            cells[cell] |= CELL_IN_SIGHT;
            cells[cell + index->columns] |= CELL_IN_SIGHT;
        }
    }
}

static void plan_round(sim_world *world) {
    const grid *index = &world->animals.index;
    uint8_t *cells = world->round.cells;
    for (uint32_t row = 1; row < index->rows - 1; row++)
        memset(cells + (size_t)row * index->columns, row / BAND % 2 ? CELL_STRIDES_LATE : CELL_STRIDES_EARLY,
               index->columns);
    for (uint32_t i = 0; i < world->foci.count; i++)
        watch(cells, index, world->foci.items[i].position, world->foci.items[i].radius + DETAIL_NEIGHBOURLY_MARGIN);
}

void round_step(sim_world *world) {
    round_plan *self = &world->round;
    if (self->under_way && ++self->beat < ROUND_TICKS) return;
    self->beat = 0;
    self->under_way = detail_is_tiered(world) && world->tick % ROUND_TICKS == FIRST_TICK;
    if (self->under_way) plan_round(world);
}
