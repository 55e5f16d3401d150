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

static void mark_in_sight(food_store *store) {
    memset(store->in_sight, 0, store->sight_cells.cell_count);
    for (const food *piece = store->items; piece < store->items + store->sorted; piece++)
        grid_mark(&store->sight_cells, store->in_sight, rect_around(piece->position, FOOD_SIGHT),
                  (uint8_t)(1 << piece->kind));
}

static void count_dropped(food_store *store) {
    store->dropped = 0;
    for (const food *piece = store->items; piece < store->items + store->count; piece++)
        store->dropped += piece->dropped != 0;
}

void food_sort(food_store *store) {
    assert(store->count <= store->capacity);
    store->count = store->sorted = grid_sort(&store->index, store->cells, store->count, store->order);
    food *sorted = store->spare;
    for (uint32_t i = 0; i < store->count; i++) sorted[i] = store->items[store->order[i]];
    store->spare = store->items;
    store->items = sorted;
    mark_in_sight(store);
    count_dropped(store);
}

bool food_resume(food_store *store) {
    for (uint32_t i = 0; i < store->sorted; i++) {
        store->cells[i] = grid_cell(&store->index, store->items[i].position);
        if (i > 0 && store->cells[i] < store->cells[i - 1]) return false;
    }
    grid_count(&store->index, store->cells, store->sorted);
    mark_in_sight(store);
    count_dropped(store);
    return true;
}
