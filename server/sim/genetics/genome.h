// Inheritance. An animal stores each gene in a byte; the operators work on floats in [0, 1].
#pragma once

#include "common/random.h"
#include "server/sim/api/species.h"

typedef struct {
    float mutation; // the share of genes that mutate
    float drift;    // the share of the drawn genes, bulk apart, that slip toward the nearer extreme
} genome_rates;

void genome_unpack(const uint8_t *genes, float *genome);
void genome_pack(const float *genome, uint8_t *genes);

// An individual of a species: its genome, with the small differences that selection works on.
void genome_vary(const float *genome, uint8_t *genes, random_stream *random);

// Each gene comes from one parent or is a blend of both, and may then mutate or drift.
void genome_cross(const float *a, const float *b, genome_rates rates, float *child, random_stream *random);

// The root mean square of the drawn genes' differences.
float genome_distance(const float *a, const float *b);
