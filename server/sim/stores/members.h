// Sums over each species' living members, from which its picture and traits follow. They are whole numbers, so that a
// restored world, which adds them up in another order, gets the same.
#pragma once

#include "server/sim/stores/animals.h"

typedef struct {
    int64_t genes[SIM_GENE_COUNT];
    int64_t hue_x, hue_y; // hue goes round, so it is summed as a direction
    int64_t traits[SIM_TRAIT_COUNT], trait_squares[SIM_TRAIT_COUNT];
} member_sums;

// `sums` has SIM_SPECIES_SLOTS entries.
void members_add(member_sums *sums, const animal_store *animals, uint32_t row);
void members_remove(member_sums *sums, const animal_store *animals, uint32_t row);
void members_recount(member_sums *sums, const animal_store *animals);

// Gives a species the mean genome and traits of its members, of which it must have some, and all that follows.
void members_describe(const member_sums *self, sim_species *species);
