#include "server/sim/allocate.h"

#include "common/memory.h"
#include "server/sim/kernels/kernel.h"
#include "server/sim/world.h"

#include <stdlib.h>

world_capacities usual_capacities(uint32_t fish) {
    uint32_t animals = fish + fish / 2;
    return (world_capacities){.animals = animals,
                              .hunts = min_u(animals + SPARE_ROWS, fish / 8 + 2000),
                              .food = 2 * (fish / 2 + 4000),
                              .objects = 400 + fish / 25};
}

// 16 by 9, with 2,250 square units for each fish.
static vec2 sea_size(uint32_t fish) {
    float height = 9 * floorf(1250 * sqrtf((float)fish / 100000) + 0.5f);
    return (vec2){height / 9 * 16, height};
}

sim_world *world_allocate(uint32_t fish, world_capacities most) {
    assert(fish >= SIM_MIN_FISH && fish <= SIM_MAX_FISH);
    sim_world *world = memory_zeroed_huge(1, sizeof *world);
    vec2 size = world->size = sea_size(fish);
    world->fish = fish;
    world->settings = settings_default();
    world->kernel = kernel_find(NULL, NULL);
    animals_create(&world->animals, size, most.animals);
    uint32_t rows = world->animals.row_capacity;
    hunts_create(&world->hunts, most.hunts, rows);
    threats_create(&world->threats, size, most.hunts);
    mating_create(&world->mating, size, rows);
    food_create(&world->food, size, most.food);
    blooms_create(&world->blooms, size);
    strains_create(&world->parasites, size);
    scenery_create(&world->scenery, size, most.objects);
    paths_create(&world->paths, size, most_barriers(most.objects));
    water_create(&world->water, size);
    potential_create(&world->potential, size);
    kin_create(&world->kin, size, rows);
    round_create(&world->round, world->animals.index.cell_count);
    alerts_create(&world->alerts, size);
    sorter_create(&world->sorter, &world->animals);
    scratch_create(&world->scratch, rows, most.hunts + most.objects);
    records_create(&world->records);
    return world;
}

void sim_destroy(sim_world *world) {
    if (!world) return;
    animals_destroy(&world->animals);
    hunts_destroy(&world->hunts);
    threats_destroy(&world->threats);
    mating_destroy(&world->mating);
    food_destroy(&world->food);
    blooms_destroy(&world->blooms);
    strains_destroy(&world->parasites);
    scenery_destroy(&world->scenery);
    paths_destroy(&world->paths);
    water_destroy(&world->water);
    potential_destroy(&world->potential);
    kin_destroy(&world->kin);
    round_destroy(&world->round);
    alerts_destroy(&world->alerts);
    sorter_destroy(&world->sorter);
    scratch_destroy(&world->scratch);
    records_destroy(&world->records);
    free(world);
}
