// Describing a would-be species from its parents. Nothing here touches a world.
#pragma once

#include "server/sim/genetics/genome.h"
#include "server/sim/genetics/names.h"

// Crosses two species' genomes. Returns whether the child takes after `a`, which is the one nearer its size.
bool offspring_hybridise(const float *a, const float *b, genome_rates rates, float *child, random_stream *random);

// Changes a genome into that of a brood that has long been cut off.
void offspring_drift_apart(float *genome, genome_rates rates, random_stream *random);

// `a` is the parent that it takes after, and `b` is NULL for a split. The child is common and nameless, and its traits
// carry no bonus.
void offspring_describe(const sim_species *a, const sim_species *b, const float *genome, sim_species *child,
                        random_stream *random);

// From 0 to 1, on traits without any rarity bonus.
float offspring_similarity(const sim_species *a, const sim_species *b);

// How remarkable it is: its parents' trophic gap and genetic distance, and its extreme genes. 0 for close parents.
float offspring_novelty(const sim_species *a, const sim_species *b, const sim_species *child, random_stream *random);

// The rarity of a child whose novelty is above that of `rank`, from 0 to 1, of its peers.
sim_rarity offspring_rarity(float novelty, float rank);

// Gives it the rarity's bonus and perhaps a gift, and writes the stem of its name.
void offspring_endow(const sim_species *a, const sim_species *b, sim_rarity rarity, sim_species *child,
                     char stem[NAME_STEM_SIZE], random_stream *random);
