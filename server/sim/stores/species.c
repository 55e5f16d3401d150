#include "server/sim/stores/species.h"

#include "server/sim/genetics/diet.h"
#include "server/sim/genetics/genome.h"

static bool can_eat(const sim_species *hunter, const sim_species *prey) {
    // A whale's gape is wide, but it strains small fry rather than chasing other hunters.
    if (hunter->genome[SIM_GENE_FLUKE] > 0.5f && sim_species_hunts(prey)) return false;
    float gape = diet_gape(hunter->traits[SIM_TRAIT_SIZE], hunter->traits[SIM_TRAIT_BITE]);
    return sim_species_hunts(hunter) && prey->traits[SIM_TRAIT_SIZE] < gape;
}

void species_relate(species_relations *relations, const sim_species *species, const lineage *lineages) {
    *relations = (species_relations){0};
    for (uint32_t a = 0; a < SIM_SPECIES_SLOTS; a++) {
        relations->habits[a] = habits_of(&species[a]);
        for (uint32_t kind = 0; kind < SIM_FOOD_KIND_COUNT; kind++)
            relations->foods[a] |= (uint8_t)((species[a].food_preference[kind] > 0) << kind);
        for (uint32_t b = 0; b < SIM_SPECIES_SLOTS; b++) {
            uint32_t liking = (uint32_t)(clamp_f(lineages[b].affinity[a], 0, 1) * AFFINITY_MOST + 0.5f);
            relations->affinities[a].by_slot[b] = (uint8_t)liking;
            relations->affinities[a].packed[b / 4] |= (uint8_t)(liking << 2 * (b % 4));
            if (can_eat(&species[a], &species[b])) relations->prey[a] |= UINT64_C(1) << b;
        }
    }
}

uint32_t species_alive_count(const sim_species *species) {
    uint32_t alive = 0;
    for (uint32_t slot = 0; slot < SIM_SPECIES_SLOTS; slot++) alive += species[slot].population > 0;
    return alive;
}

float lineage_crossing_chance(const lineage *self, uint32_t other) { return 0.1f + self->affinity[other]; }

void lineages_forget(lineage *lineages, uint32_t slot) {
    for (lineage *each = lineages; each < lineages + SIM_SPECIES_SLOTS; each++) {
        each->recent_hunters[slot] = each->recent_prey[slot] = 0;
        each->kills[slot] = 0;
    }
}

uint32_t species_slot_of(const sim_species *species, uint64_t id) {
    for (uint32_t slot = 0; id != 0 && slot < SIM_SPECIES_SLOTS; slot++)
        if (species[slot].id == id) return slot;
    return NONE;
}

float species_divergence(const sim_species *species) {
    float sum = 0, pairs = 0;
    for (uint32_t a = 0; a < SIM_SPECIES_SLOTS; a++) {
        for (uint32_t b = 0; b < a && species[a].population; b++) {
            if (!species[b].population) continue;
            sum += genome_distance(species[a].genome, species[b].genome);
            pairs++;
        }
    }
    return sum / max_f(pairs, 1);
}
