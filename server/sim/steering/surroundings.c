#include "server/sim/steering/surroundings.h"

#include "common/memory.h"
#include "server/sim/world.h"

enum { CACHE_LINE = 64 };

PREFETCHER fetch_items(const void *items, size_t size, uint32_t first, uint32_t end) {
    for (size_t offset = first * size; offset < end * size; offset += CACHE_LINE)
        __builtin_prefetch((const char *)items + offset, 0, 2);
}

// The cells of an area, a row of the grid at a time.
#define EACH_ROW_OF(layout, area, first, end)                                    \
    for (uint32_t first = grid_cell(layout, (vec2){(area).left, (area).top}),    \
                  end = grid_cell(layout, (vec2){(area).right, (area).top}) + 1, \
                  last = grid_cell(layout, (vec2){(area).left, (area).bottom});  \
         first <= last; first += (layout)->columns, end += (layout)->columns)

PREFETCHER fetch_indexed(const grid *index, const void *items, size_t size, rect area) {
    EACH_ROW_OF(index, area, first, end) {
        fetch_items(index->start, sizeof *index->start, first, end);
        fetch_items(items, size, index->start[first], index->start[end]);
    }
}

PREFETCHER fetch_reach(const reach_index *index, rect area) {
    EACH_ROW_OF(&index->layout, area, first, end) {
        for (uint32_t cell = first; cell < end; cell++)
            __builtin_prefetch(index->entries + index->spans[cell].first, 0, 2);
    }
}

PREFETCHER fetch_area(const sim_world *world, rect area) {
    const potential_field *field = &world->potential;
    EACH_ROW_OF(&field->layout, rect_grown(area, field->layout.cell_size), first, end) {
        fetch_items(field->cells, sizeof(layers), first, end);
    }
    const water *sea = &world->water;
    uint32_t left = (uint32_t)(area.left * sea->cells_per_unit), right = (uint32_t)(area.right * sea->cells_per_unit);
    for (uint32_t top = (uint32_t)(area.top * sea->cells_per_unit), row = top; row < top + 2; row++)
        fetch_items(sea->cells, sizeof(water_cell), row * sea->columns + left, row * sea->columns + right + 2);
    fetch_indexed(&world->food.index, world->food.items, sizeof(food), rect_grown(area, FOOD_SIGHT));
    fetch_indexed(&world->hunts.index, world->hunts.threats, sizeof(threat), rect_grown(area, 100));
    fetch_reach(&world->scenery.solids, area);
}

void surroundings_fetch(const sim_world *world, row_range rows) {
    const animal_store *animals = &world->animals;
    const grid *index = &animals->index;
    for (uint32_t first = rows.first, end; first < rows.end; first = end) {
        end = min_u(rows.end, index->start[(animals->hot.cell[first] / index->columns + 1) * index->columns]);
        fetch_items(world->scenery.brushing, sizeof(uint16_t), animals->hot.cell[first], animals->hot.cell[end - 1]);
        vec2 left = animal_position(animals, first), right = animal_position(animals, end - 1);
        float middle = grid_centre(index, 0, animals->hot.cell[first] / index->columns).y;
        fetch_area(world, (rect){left.x, min_f(middle, world->size.y), right.x, min_f(middle, world->size.y)});
    }
}
