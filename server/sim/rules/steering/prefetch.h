// Asks for what reactions will read, so that the waits for memory overlap with each other and with the work.
#pragma once

#include "server/sim/world.h"

PREFETCHER rows_fetch(const animal_store *animals, row_range rows) {
    for (uint32_t row = rows.first; row < rows.end; row += LINE_ROWS) animals_fetch_line(animals, row);
}

// What the slow forces read. One that is far from any viewer mostly steers by the potential field's average.
PREFETCHER ambience_fetch(const sim_world *world, uint32_t row, bool far) {
    vec2 position = animal_position(&world->animals, row);
    const potential_field *field = &world->potential;
    const layers *cell = (far ? field->average : field->cells) + grid_cell(&field->layout, position);
    __builtin_prefetch(cell - field->layout.columns);
    __builtin_prefetch(cell - 1);
    __builtin_prefetch(cell + 1);
    __builtin_prefetch(cell + field->layout.columns);
    __builtin_prefetch(field->cells + grid_cell(&field->layout, position));
    kin_fetch_early(&world->kin, position);
}
