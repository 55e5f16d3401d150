#include "server/sim/genetics/description.h"

#include "common/memory.h"
#include "server/sim/genetics/diet.h"

// An organ names the defence once its gene is past the first, and until it is under the second.
static const float plain_to_see = 0.6f, vestigial = 0.08f;

static uint8_t defence_of(const float *genome, uint8_t earlier) {
    static const struct {
        sim_gene organ;
        sim_defence defence;
    } organs[] = {{SIM_GENE_SHELL, SIM_DEFENCE_SHELL},
                  {SIM_GENE_SPINES, SIM_DEFENCE_SPINES},
                  {SIM_GENE_BELL, SIM_DEFENCE_STING},
                  {SIM_GENE_TENTACLES, SIM_DEFENCE_INK}};
    for (size_t i = 0; i < COUNT_OF(organs); i++) {
        if (genome[organs[i].organ] > plain_to_see) return organs[i].defence;
        if (earlier == organs[i].defence && genome[organs[i].organ] < vestigial) earlier = SIM_DEFENCE_NONE;
    }
    return earlier;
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
