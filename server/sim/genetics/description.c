#include "server/sim/genetics/description.h"

#include "server/sim/genetics/diet.h"

static const float plain_to_see = 0.6f; // a gene from which its organ names the defence

static uint8_t defence_of(const float *genome, uint8_t earlier) {
    if (genome[SIM_GENE_SHELL] > plain_to_see) return SIM_DEFENCE_SHELL;
    if (genome[SIM_GENE_SPINES] > plain_to_see) return SIM_DEFENCE_SPINES;
    if (genome[SIM_GENE_BELL] > plain_to_see) return SIM_DEFENCE_STING;
    if (genome[SIM_GENE_TENTACLES] > plain_to_see) return SIM_DEFENCE_INK;
    bool behavioural = earlier == SIM_DEFENCE_SCHOOLING || earlier == SIM_DEFENCE_CAMOUFLAGE;
    return behavioural ? earlier : SIM_DEFENCE_NONE;
}

void species_describe(sim_species *species) {
    species->hue = species->genome[SIM_GENE_HUE];
    species->saturation = species->genome[SIM_GENE_SATURATION];
    species->defence = defence_of(species->genome, species->defence);
    diet_describe(species);
}

void sim_species_complete_genome(sim_species *species) {
    float *genome = species->genome;
    for (int gene = SIM_DRAWN_GENES; gene < SIM_GENE_COUNT; gene++) genome[gene] = 0.5f;
    genome[SIM_GENE_HUE] = clamp_f(species->hue, 0, 1);
    genome[SIM_GENE_SATURATION] = clamp_f(species->saturation, 0, 1);
    diet_set_genes(species);
}
