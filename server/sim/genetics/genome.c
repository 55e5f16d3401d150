#include "server/sim/genetics/genome.h"

static const float individual_spread = 0.05f, largest_mutation = 0.15f, outward_share = 0.7f, drift_step = 0.05f;

static uint8_t gene_byte(float gene) { return (uint8_t)(clamp_f(gene, 0, 1) * 255 + 0.5f); }

void genome_unpack(const uint8_t *genes, float *genome) {
    for (int gene = 0; gene < SIM_GENE_COUNT; gene++) genome[gene] = (float)genes[gene] * (1.0f / 255);
}

void genome_pack(const float *genome, uint8_t *genes) {
    for (int gene = 0; gene < SIM_GENE_COUNT; gene++) genes[gene] = gene_byte(genome[gene]);
}

void genome_vary(const float *genome, uint8_t *genes, random_stream *random) {
    for (int gene = 0; gene < SIM_GENE_COUNT; gene++) {
        // Length goes with the cube of bulk, and already varies by a fifth.
        float spread = gene == SIM_GENE_BULK ? individual_spread / 5 : individual_spread;
        genes[gene] = gene_byte(genome[gene] + random_between(random, -spread, spread));
    }
}

static float inherited(float a, float b, random_stream *random) {
    switch (random_below(random, 3)) {
    case 0: return a;
    case 1: return b;
    default: return mix_f(a, b, random_between(random, 0.2f, 0.8f));
    }
}

static float mutated(float gene, float parents_mean, random_stream *random) {
    float step = random_between(random, -largest_mutation, largest_mutation);
    if (gene != parents_mean && random_chance(random, outward_share)) step = copysignf(step, gene - parents_mean);
    return gene + step;
}

void genome_cross(const float *a, const float *b, genome_rates rates, float *child, random_stream *random) {
    for (int i = 0; i < SIM_GENE_COUNT; i++) {
        float gene = inherited(a[i], b[i], random);
        if (random_chance(random, rates.mutation)) gene = mutated(gene, (a[i] + b[i]) / 2, random);
        if (random_chance(random, rates.drift)) gene += gene < 0.5f ? -drift_step : drift_step;
        child[i] = clamp_f(gene, 0, 1);
    }
}

float genome_distance(const float *a, const float *b) {
    float sum = 0;
    for (int gene = 0; gene < SIM_GENE_COUNT; gene++) sum += square_f(a[gene] - b[gene]);
    return sqrtf(sum / SIM_GENE_COUNT);
}
