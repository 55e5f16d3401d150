#include "server/sim/saves/resizing.h"

#include "server/sim/world.h"

static const float runaway_ratio = 1.3f; // of the members' length to the picture's, or the other way round

static float length_for(const sim_species *species, float bulk) {
    float genome[SIM_GENE_COUNT], traits[SIM_TRAIT_COUNT];
    memcpy(genome, species->genome, sizeof genome);
    genome[SIM_GENE_BULK] = bulk;
    traits_of(genome, NULL, traits);
    return traits[SIM_TRAIT_SIZE];
}

static uint8_t shifted(uint8_t gene, float shift) {
    return (uint8_t)(clamp_f((float)gene + 255 * shift, 0, 255) + 0.5f);
}

static void resize(sim_world *world, uint32_t row, float shift, const save_header *saved) {
    const animal_store *animals = &world->animals;
    const sim_species *species = &world->species[animals->hot.status[row].slot];
    heredity *inherited = animal_heredity(animals, row);
    life *own = animal_life(animals, row);
    float before = length_for(species, animal_gene(animals, row, SIM_GENE_BULK));
    inherited->genes[SIM_GENE_BULK] = shifted(inherited->genes[SIM_GENE_BULK], shift);
    inherited->mate_genes[SIM_GENE_BULK] = shifted(inherited->mate_genes[SIM_GENE_BULK], shift);
    float ratio = length_for(species, animal_gene(animals, row, SIM_GENE_BULK)) / before;

    float least = saved->trait_least[SIM_TRAIT_SIZE], span = max_f(1, saved->trait_most[SIM_TRAIT_SIZE] - least);
    float size = ratio * (least + span * (float)own->traits[SIM_TRAIT_SIZE] / 255);
    own->traits[SIM_TRAIT_SIZE] = (uint8_t)(255 * clamp_f((size - least) / span, 0, 1) + 0.5f);
    own->length = (uint8_t)clamp_f(ratio * (float)own->length + 0.5f, 1, 255);
    // A smaller body has a shorter life, of which it must not already be past the end.
    own->age *= sqrtf(min_f(1, ratio));
}

void resize_runaway_species(sim_world *world, const save_header *saved) {
    const animal_store *animals = &world->animals;
    float shifts[SIM_SPECIES_SLOTS] = {0};
    members_recount(world->members, animals);
    for (uint32_t slot = 0; slot < SIM_SPECIES_SLOTS; slot++) {
        const sim_species *species = &world->species[slot];
        if (!species->population) continue;
        float pictured = species->genome[SIM_GENE_BULK];
        float mean = (float)world->members[slot].genes[SIM_GENE_BULK] / (255 * (float)species->population);
        float ratio = length_for(species, mean) / length_for(species, pictured);
        if (ratio > runaway_ratio || ratio * runaway_ratio < 1) shifts[slot] = pictured - mean;
    }
    for (uint32_t row = 0; row < animals->count.rows; row++) {
        float shift = shifts[animals->hot.status[row].slot];
        if (shift != 0 && animal_is_alive(animals, row)) resize(world, row, shift, saved);
    }
}
