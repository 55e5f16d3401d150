#include "server/sim/stores/food.h"

#include "common/memory.h"
#include "server/sim/stores/animals.h"

#include <stdlib.h>

static const float index_cell_size = 128; // units

void food_create(food_store *store, vec2 size, uint32_t capacity) {
    store->capacity = capacity;
    store->sight_cells = grid_layout(size, ANIMAL_CELL_SIZE);
    store->items = memory_zeroed(store->capacity, sizeof *store->items);
    store->spare = memory_zeroed(store->capacity, sizeof *store->spare);
    store->index = grid_create(size, index_cell_size);
    store->cells = memory_zeroed(store->capacity, sizeof *store->cells);
    store->in_sight = memory_zeroed(store->sight_cells.cell_count + sizeof(uint64_t), 1);
    store->order = memory_zeroed(store->capacity, sizeof *store->order);
}

void food_destroy(food_store *store) {
    free(store->items);
    free(store->spare);
    grid_destroy(&store->index);
    free(store->cells);
    free(store->order);
    free(store->in_sight);
}

// For so many of the pieces, but for those that `cells` drops.
static void mark_in_sight(food_store *store, band part, uint32_t count) {
    const grid layout = store->sight_cells;
    const grid_band own = grid_band_of(&layout, part);
    memset(store->in_sight + own.cells.first, 0, own.cells.end - own.cells.first);
    for (uint32_t i = 0; i < count; i++) {
        const food *piece = &store->items[i];
        if (grid_band_is_near(&own, piece->position.y, FOOD_SIGHT) && store->cells[i] != store->index.cell_count)
            grid_band_mark(&layout, &own, store->in_sight, rect_around(piece->position, FOOD_SIGHT),
                           (uint8_t)(1 << piece->kind));
    }
}

static uint32_t count_dropped(const food *first, const food *end) {
    uint32_t dropped = 0;
    for (const food *piece = first; piece < end; piece++) dropped += piece->dropped != 0;
    return dropped;
}

typedef struct {
    food_store *store;
    uint32_t bands, dropped[MOST_BANDS];
} sorting;

static void sort_band(void *context, uint32_t index) {
    sorting *pass = context;
    food_store *store = pass->store;
    band part = {index, pass->bands};
    cell_span filled = grid_band_sort(&store->index, part, store->cells, store->count, store->order);
    for (uint32_t i = filled.first; i < filled.end; i++) store->spare[i] = store->items[store->order[i]];
    pass->dropped[index] = count_dropped(store->spare + filled.first, store->spare + filled.end);
    mark_in_sight(store, part, store->count);
}

void food_sort(food_store *store, thread_pool *pool) {
    assert(store->count <= store->capacity);
    sorting pass = {.store = store, .bands = band_count(pool, store->count)};
    thread_pool_run(pool, pass.bands, sort_band, &pass);
    food *sorted = store->spare;
    store->spare = store->items;
    store->items = sorted;
    store->count = store->sorted = store->index.start[store->index.cell_count];
    store->dropped = 0;
    for (uint32_t i = 0; i < pass.bands; i++) store->dropped += pass.dropped[i];
}

bool food_resume(food_store *store) {
    for (uint32_t i = 0; i < store->sorted; i++) {
        store->cells[i] = grid_cell(&store->index, store->items[i].position);
        if (i > 0 && store->cells[i] < store->cells[i - 1]) return false;
    }
    grid_count(&store->index, store->cells, store->sorted);
    mark_in_sight(store, WHOLE_GRID, store->sorted);
    store->dropped = count_dropped(store->items, store->items + store->count);
    return true;
}
