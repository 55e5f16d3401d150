// Counts the shoals, and who lives in each place.
#include "common/memory.h"
#include "server/sim/world.h"

#include <stdlib.h>

static const float link_distance = 30; // units
enum { LEAST_SHOAL = 200 };

static bool schools(const sim_world *world, uint32_t row) {
    const sim_species *species = &world->species[world->animals.hot.status[row].slot];
    return animal_is_alive(&world->animals, row) && !sim_species_hunts(species) &&
           species->formation != SIM_FORMATION_LOOSE;
}

// Marks all that are linked to a row, and counts them. `found` has room for every row.
static uint32_t gather_group(const animal_store *animals, uint32_t first, bool *seen, uint32_t *found) {
    uint32_t count = 0;
    seen[found[count++] = first] = true;
    for (uint32_t i = 0; i < count; i++)
        for (animal_walk near = animals_near(animals, animal_position(animals, found[i]), link_distance);
             animals_next(&near);)
            if (!seen[near.row] && animals->hot.status[near.row].slot == animals->hot.status[first].slot)
                seen[found[count++] = near.row] = true;
    return count;
}

static void count_shoals(const sim_world *world, sim_shoal_survey *survey) {
    const animal_store *animals = &world->animals;
    bool *seen = memory_zeroed(animals->row_capacity, sizeof *seen);
    uint32_t *found = memory_zeroed(animals->row_capacity, sizeof *found), schooling = 0, in_shoals = 0;
    for (uint32_t row = 0; row < animals->count.rows; row++) {
        if (seen[row] || !schools(world, row)) continue;
        uint32_t size = gather_group(animals, row, seen, found);
        schooling += size;
        in_shoals += size >= LEAST_SHOAL ? size : 0;
        survey->largest = max_u(survey->largest, size);
    }
    survey->share_in_shoals = (float)in_shoals / (float)max_u(schooling, 1);
    free(seen);
    free(found);
}

static void count_places(const sim_world *world, sim_shoal_survey *survey) {
    const animal_store *animals = &world->animals;
    uint32_t counts[SIM_PLACE_COUNT][SIM_SPECIES_SLOTS] = {0};
    for (uint32_t row = 0; row < animals->count.rows; row++)
        counts[sim_place_at(world, animal_position(animals, row))][animals->hot.status[row].slot] +=
            animal_is_alive(animals, row);
    for (uint32_t place = 0; place < SIM_PLACE_COUNT; place++) {
        uint32_t total = 0, commonest = 0;
        for (uint32_t slot = 0; slot < SIM_SPECIES_SLOTS; slot++) {
            total += counts[place][slot];
            if (counts[place][slot] > counts[place][commonest]) commonest = slot;
        }
        survey->places[place].share = (float)total / (float)max_u(animals->count.alive, 1);
        survey->places[place].commonest_slot = (uint8_t)commonest;
    }
}

sim_shoal_survey sim_shoal_survey_of(const sim_world *world) {
    sim_shoal_survey survey = {0};
    count_shoals(world, &survey);
    count_places(world, &survey);
    return survey;
}
