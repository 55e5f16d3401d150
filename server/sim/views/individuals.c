// Every animal with its own genes and traits.
#include "common/memory.h"
#include "server/sim/genetics/genome.h"
#include "server/sim/views/shown.h"

#include <stdlib.h>

typedef struct {
    uint64_t id;
    uint32_t row;
} listed_row;

static int by_id(const void *a, const void *b) {
    uint64_t first = ((const listed_row *)a)->id, second = ((const listed_row *)b)->id;
    return (first > second) - (first < second);
}

void sim_visit_individuals(const sim_world *world, void (*visit)(const sim_individual *, void *), void *context) {
    const animal_store *animals = &world->animals;
    listed_row *listed = memory_zeroed(animals->row_capacity, sizeof *listed);
    size_t count = 0;
    for (uint32_t row = 0; row < animals->count.rows; row++)
        if (animal_is_alive(animals, row)) listed[count++] = (listed_row){animal_life(animals, row)->id, row};
    qsort(listed, count, sizeof *listed, by_id);
    for (size_t i = 0; i < count; i++) {
        uint32_t row = listed[i].row;
        const life *own = animal_life(animals, row);
        sim_individual shown = {.animal = shown_motion(world, row, shown_position(world, row))};
        show_life(&shown.animal, own);
        genome_unpack(animal_heredity(animals, row)->genes, shown.genome);
        for (uint32_t trait = 0; trait < SIM_TRAIT_COUNT; trait++) shown.traits[trait] = life_trait(own, trait);
        visit(&shown, context);
    }
    free(listed);
}
