#include "server/sim/life/animals.h"

#include "common/memory.h"
#include "server/sim/evolution/genome.h"
#include "server/sim/life/biology.h"
#include "server/sim/world.h"

#include <stdlib.h>
#include <string.h>

enum {
    SPARE_ROWS = 1024, // so that immigrants fit after a mass death, before the sort has dropped the dead
    VECTOR_OVERRUN = 32,
};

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
        .heredities = memory_zeroed(rows, sizeof *animals->heredities),
        .row_of = memory_zeroed_huge(rows, sizeof *animals->row_of),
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
    free(animals->row_of);
    free(animals->free_handles);
    grid_destroy(&animals->index);
}

static life new_life(sim_world *world, const animal_def *def) {
    life self = {.id = world->animals.count.next_id++, .generation = def->generation, .hunt = NONE};
    random_stream random = world_random(world, self.id, RANDOM_BIRTH);
    float genome[SIM_GENE_COUNT], traits[SIM_TRAIT_COUNT];
    genome_unpack(def->genes, genome);
    traits_of(genome, &world->species[def->slot], traits);
    traits[SIM_TRAIT_SIZE] *= random_between(&random, 0.8f, 1.2f);
    traits[SIM_TRAIT_SPEED] *= random_between(&random, 0.9f, 1.1f);
    for (uint32_t trait = 0; trait < SIM_TRAIT_COUNT; trait++) self.traits[trait] = trait_pack(trait, traits[trait]);
    life_begin(world, &self, def->age_share, &random);
    return self;
}

static void fill_row(animal_store *animals, uint32_t row, uint32_t handle, uint32_t slot, bool hunts) {
    animal_columns *hot = &animals->hot;
#define X(type, name) hot->name[row] = (type){0};
    ANIMAL_COLUMNS(X)
#undef X
    hot->handle[row] = handle;
    hot->status[row] = (animal_status){.slot = (uint8_t)slot,
                                       .mood = hunts ? SIM_MOOD_PATROL : SIM_MOOD_CALM,
                                       .wait = (uint8_t)(handle % 12),
                                       .pace = PACE_STEPS};
    hot->style[row] = (animal_style){STYLE_ONE, STYLE_ONE, STYLE_ONE, STYLE_ONE};
    animals->drafting[row] = 0;
    animals->row_of[handle] = row;
}

uint32_t animal_add(sim_world *world, const animal_def *def) {
    animal_store *animals = &world->animals;
    animal_counts *count = &animals->count;
    sim_species *species = &world->species[def->slot];
    bool hunts = species_hunts(species);
    if (count->alive >= animals->capacity || count->rows >= animals->row_capacity) return NONE;
    if (hunts && world->hunts.count >= world->hunts.capacity) return NONE;

    uint32_t handle = count->free_handles ? animals->free_handles[--count->free_handles] : count->handles++;
    uint32_t row = count->rows++;
    life *self = &animals->lives[handle];
    *self = new_life(world, def);
    animals->heredities[handle] = (heredity){0};
    memcpy(animals->heredities[handle].genes, def->genes, SIM_GENE_COUNT);
    fill_row(animals, row, handle, def->slot, hunts);
    vec2 position = scenery_open_water_near(world, def->position, hunts);
    animal_set_position(animals, row, position);
    animal_set_velocity(animals, row, vec2_with_length(def->heading, life_trait(self, SIM_TRAIT_SPEED)));
    if (hunts) self->hunt = hunt_begin(world, handle, position);

    count->alive++;
    count->hunters += hunts;
    species->population++;
    species->peak_population = max_u(species->peak_population, species->population);
    species->generations = max_u(species->generations, def->generation);
    return handle;
}

uint32_t animal_add_school(sim_world *world, uint32_t slot, vec2 centre, uint32_t count) {
    random_stream random = world_random(world, world->animals.count.next_id, RANDOM_SCHOOL);
    const sim_species *species = &world->species[slot];
    float spacing = max_f(10, 0.8f * species->traits[SIM_TRAIT_SIZE]);
    vec2 heading = {random_chance(&random, 0.5f) ? 1.0f : -1.0f, 0};
    heading.y = random_between(&random, -0.4f, 0.4f);
    for (uint32_t added = 0; added < count; added++) {
        uint8_t genes[SIM_GENE_COUNT];
        genome_vary(species->genome, genes, &random);
        animal_def def = {.slot = slot, .genes = genes, .heading = heading};
        def.position = random_in_disc(&random, centre, spacing * sqrtf((float)count - 1));
        def.age_share = random_between(&random, 0.1f, 0.75f);
        if (animal_add(world, &def) == NONE) return added;
    }
    return count;
}

void animal_kill(sim_world *world, uint32_t row, sim_death cause) {
    animal_store *animals = &world->animals;
    animal_status *status = &animals->hot.status[row];
    sim_species *species = &world->species[status->slot];
    bool hunts = species_hunts(species);
    status->mood = MOOD_DEAD;
    animals->count.alive--;
    animals->count.hunters -= hunts;
    species->population--;
    species->deaths[cause]++;
    float *recent = world->lineages[status->slot].recent_deaths;
    for (uint32_t earlier = 0; earlier < SIM_DEATH_COUNT; earlier++)
        recent[earlier] = max_f(0, recent[earlier] * 0.95f - 1e-3f);
    recent[cause]++;
    (hunts ? world->totals.hunter_deaths : world->totals.prey_deaths)[cause]++;
    if (cause != SIM_DEATH_PREDATION && cause != SIM_DEATH_FISHING)
        food_add(world, SIM_FOOD_CARRION, animal_position(animals, row), 1 + animal_life(animals, row)->length / 16);
}
