#include "server/sim/genetics/genome.h"

static const float individual_spread = 0.05f, largest_mutation = 0.15f, outward_share = 0.7f, drift_step = 0.05f;

static uint8_t gene_byte(float gene) { return (uint8_t)(clamp_f(gene, 0, 1) * 255 + 0.5f); }

// Length goes with the cube of bulk, and already varies by a fifth. A small step of hue is plain to see.
static float step_scale(int gene) { return gene == SIM_GENE_BULK || gene == SIM_GENE_HUE ? 0.3f : 1; }

void genome_unpack(const uint8_t *genes, float *genome) {
    for (int gene = 0; gene < SIM_GENE_COUNT; gene++) genome[gene] = (float)genes[gene] * (1.0f / 255);
}

void genome_pack(const float *genome, uint8_t *genes) {
    for (int gene = 0; gene < SIM_GENE_COUNT; gene++) genes[gene] = gene_byte(genome[gene]);
}

// Hue goes round, and the rest stop at their ends.
static float in_range(int gene, float value) {
    return gene == SIM_GENE_HUE ? value - floorf(value) : clamp_f(value, 0, 1);
}

void genome_vary(const float *genome, uint8_t *genes, random_stream *random) {
    for (int gene = 0; gene < SIM_GENE_COUNT; gene++) {
        float spread = individual_spread * step_scale(gene);
        genes[gene] = gene_byte(in_range(gene, genome[gene] + random_between(random, -spread, spread)));
    }
}

static float inherited(float a, float b, random_stream *random) {
    switch (random_below(random, 3)) {
    case 0: return a;
    case 1: return b;
    default: return mix_f(a, b, random_between(random, 0.2f, 0.8f));
    }
}

static float mutated(float gene, float parents_mean, float largest, random_stream *random) {
    float step = random_between(random, -largest, largest);
    if (gene != parents_mean && random_chance(random, outward_share)) step = copysignf(step, gene - parents_mean);
    return gene + step;
}

void genome_cross(const float *a, const float *b, genome_rates rates, float *child, random_stream *random) {
    for (int i = 0; i < SIM_GENE_COUNT; i++) {
        float other = i == SIM_GENE_HUE ? b[i] - floorf(b[i] - a[i] + 0.5f) : b[i]; // the short way round
        float gene = inherited(a[i], other, random), scale = step_scale(i);
        if (random_chance(random, rates.mutation))
            gene = mutated(gene, (a[i] + other) / 2, largest_mutation * scale, random);
        if (i < SIM_DRAWN_GENES && i != SIM_GENE_BULK && rates.drift > 0 && random_chance(random, rates.drift))
            gene += (gene < 0.5f ? -drift_step : drift_step);
        child[i] = in_range(i, gene);
    }
}

float genome_distance(const float *a, const float *b) {
    float sum = 0;
    for (int gene = 0; gene < SIM_DRAWN_GENES; gene++) sum += square_f(a[gene] - b[gene]);
    return sqrtf(sum / SIM_DRAWN_GENES);
}
