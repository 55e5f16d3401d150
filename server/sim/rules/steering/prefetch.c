#include "server/sim/rules/steering/prefetch.h"

#include "common/memory.h"
#include "server/sim/world.h"

enum { CACHE_LINE = 64 };

PREFETCHER fetch_items(const void *items, size_t size, uint32_t first, uint32_t end) {
    for (size_t offset = first * size; offset < end * size; offset += CACHE_LINE)
        __builtin_prefetch((const char *)items + offset, 0, 2);
}

PREFETCHER fetch_indexed(const grid *index, const void *items, size_t size, rect area) {
    for (grid_walk walk = grid_over(index, area); walk.rows_left > 0; walk.rows_left--) {
        const uint32_t *start = walk.row + (size_t)(walk.rows_left - 1) * walk.columns;
        fetch_items(start, sizeof *start, 0, walk.width);
        fetch_items(items, size, start[0], start[walk.width]);
    }
}

PREFETCHER fetch_cells(const grid *layout, const void *cells, size_t size, rect area) {
    uint32_t left = grid_column(layout, area.left), right = grid_column(layout, area.right);
    for (uint32_t row = grid_row(layout, area.top); row <= grid_row(layout, area.bottom); row++)
        fetch_items(cells, size, row * layout->columns + left, row * layout->columns + right + 1);
}

PREFETCHER fetch_reach(const reach_index *index, rect line) {
    uint32_t last = grid_cell(&index->layout, (vec2){line.right, line.top});
    for (uint32_t cell = grid_cell(&index->layout, (vec2){line.left, line.top}); cell <= last; cell++)
        __builtin_prefetch(index->entries + index->spans[cell].first, 0, 2);
}

// The area is a line, along the middle of a row of the animals' grid.
PREFETCHER fetch_area(const sim_world *world, rect area, bool far) {
    const potential_field *field = &world->potential;
    fetch_cells(&field->layout, far ? field->average : field->cells, sizeof(layers),
                rect_grown(area, field->layout.cell_size));
    const water *sea = &world->water;
    uint32_t left = (uint32_t)(area.left * sea->cells_per_unit), right = (uint32_t)(area.right * sea->cells_per_unit);
    for (uint32_t top = (uint32_t)(area.top * sea->cells_per_unit), row = top; row < top + 2; row++)
        fetch_items(sea->cells, sizeof(water_cell), row * sea->columns + left, row * sea->columns + right + 2);
    fetch_indexed(&world->food.index, world->food.items, sizeof(food), rect_grown(area, FOOD_SIGHT));
    fetch_indexed(&world->threats.index, world->threats.items, sizeof(threat),
                  rect_grown(area, trait_ranges[SIM_TRAIT_SIGHT].most));
    fetch_reach(&world->scenery.solids, area);
}

void surroundings_fetch(const sim_world *world, row_range rows, bool far) {
    const animal_store *animals = &world->animals;
    const grid *index = &animals->index;
    for (uint32_t first = rows.first, end; first < rows.end; first = end) {
        uint32_t grid_line = animals->hot.cell[first] / index->columns, line_start = grid_line * index->columns;
        end = min_u(rows.end, index->start[line_start + index->columns]);
        uint32_t first_cell = animals->hot.cell[first], last_cell = animals->hot.cell[end - 1];
        fetch_items(world->scenery.contact_parts, sizeof(uint16_t), first_cell, last_cell);
        // By cells, since in a round the rows' positions are no longer in order.
        vec2 left = world_clamp(world, grid_centre(index, first_cell - line_start, grid_line), 0);
        vec2 right = world_clamp(world, grid_centre(index, last_cell - line_start, grid_line), 0);
        fetch_area(world, (rect){left.x, left.y, right.x, right.y}, far);
    }
}
