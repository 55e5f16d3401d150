// What a genome can live on. Tastes share out one gut, each food rewards its own tools, and each fits one size of
// mouth.
#pragma once

#include "server/sim/api/species.h"

enum { DIET_PREY = SIM_FOOD_KIND_COUNT, DIET_SOURCE_COUNT }; // a source is a sim_food_kind, or prey

// How well it gathers each source: about 1 for a specialist with a fitting body. `length` is an adult's.
void diet_yields(const float *genome, float length, bool omnivore, float yields[DIET_SOURCE_COUNT]);

// The longest prey that it can swallow.
static inline float diet_gape(float length, float bite) { return (0.5f + 0.15f * bite) * length; }
// From 0 to 1: how near a prey is to the size that a hunter is made for.
float diet_prey_fit(float prey_size_gene, float length, float prey_length);

// Whether a species founded with this genome hunts.
bool diet_is_hunters(const float *genome);
// Sets its food preferences, its trophic tier and its kind of diet from its genome and traits. A hunter stays one.
void diet_describe(sim_species *species);
// The other way round: sets the genes of its diet from its preferences and its length.
void diet_set_genes(sim_species *species);
