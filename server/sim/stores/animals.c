#include "server/sim/stores/animals.h"

#include "common/memory.h"

#include <stdlib.h>
#include <string.h>

enum { VECTOR_OVERRUN = 32 }; // rows that a vector may read past the last

static void columns_create(animal_store *animals) {
    // Staggering the columns keeps equal rows out of the same cache set.
    size_t column_size = ((size_t)animals->row_capacity + VECTOR_OVERRUN + 1023) / 1024 * 4096 + 320;
    uint8_t *next = animals->column_memory =
        memory_zeroed_huge(sizeof(animal_columns) / sizeof(void *) + 1, column_size);
#define X(type, name)                                        \
    _Static_assert(sizeof(type) == 4, "see ANIMAL_COLUMNS"); \
    animals->hot.name = (type *)next;                        \
    next += column_size;
    ANIMAL_COLUMNS(X)
#undef X
    animals->spare_column = next;
}

void animals_create(animal_store *animals, vec2 size, uint32_t capacity) {
    uint32_t rows = capacity + SPARE_ROWS;
    *animals = (animal_store){
        .capacity = capacity,
        .row_capacity = rows,
        .drafting = memory_zeroed(rows + VECTOR_OVERRUN, sizeof *animals->drafting),
        .lives = memory_zeroed_huge(rows, sizeof *animals->lives),
        .heredities = memory_zeroed_sparse(rows, sizeof *animals->heredities),
        .guts = memory_zeroed_huge(rows, sizeof *animals->guts),
        .cell_of = memory_zeroed_huge(rows, sizeof *animals->cell_of),
        .noted_row = memory_zeroed(rows, sizeof *animals->noted_row),
        .free_handles = memory_zeroed(rows, sizeof *animals->free_handles),
        .index = grid_create(size, ANIMAL_CELL_SIZE),
    };
    columns_create(animals);
}

void animals_destroy(animal_store *animals) {
    free(animals->column_memory);
    free(animals->drafting);
    free(animals->lives);
    free(animals->heredities);
    free(animals->guts);
    free(animals->cell_of);
    free(animals->noted_row);
    free(animals->free_handles);
    grid_destroy(&animals->index);
}

uint32_t animals_add_row(animal_store *animals, uint32_t slot, bool hunts) {
    assert(animals_have_room(animals, 1) && slot < SIM_SPECIES_SLOTS);
    animal_counts *count = &animals->count;
    uint32_t handle = count->free_handles ? animals->free_handles[--count->free_handles] : count->handles++;
    uint32_t row = count->rows++;
    assert(handle < animals->row_capacity);
    count->alive++;
    count->hunters += hunts;
    animal_columns *hot = &animals->hot;
#define X(type, name) hot->name[row] = (type){0};
    ANIMAL_COLUMNS(X)
#undef X
    hot->handle[row] = handle;
    hot->status[row] = (animal_status){.slot = (uint8_t)slot,
                                       .mood = hunts ? SIM_MOOD_PATROL : SIM_MOOD_CALM,
                                       .wait = (uint8_t)(handle % CALM_WAIT),
                                       .wanted_speed = SPEED_STEPS};
    hot->style[row] = (animal_style){STYLE_ONE, STYLE_ONE, STYLE_ONE, STYLE_ONE};
    animals->drafting[row] = 0;
    animals->cell_of[handle] = 0;
    animals->noted_row[handle] = row;
    return row;
}

void animals_mark_dead(animal_store *animals, uint32_t row) {
    assert(animal_is_alive(animals, row) && animals->count.alive > 0);
    animals->hot.status[row].mood = MOOD_DEAD;
    animals->count.alive--;
    animals->count.hunters -= animal_hunts(animals, row);
}

void animals_free_handle(animal_store *animals, uint32_t handle) {
    assert(handle < animals->count.handles && animals->count.free_handles < animals->count.handles);
    animals->cell_of[handle] = NONE;
    animals->free_handles[animals->count.free_handles++] = handle;
}
