// How new species arise: from a chance cross with a neighbour, from a brood that is cut off and drifts, and from a
// group whose genes have moved away from the rest of its species.
#pragma once

#include "common/random.h"
#include "server/sim/stores/animals.h"

void speciation_begin(sim_world *world, random_stream *random);
// Counts a use of a name's stem, and returns its number.
uint32_t speciation_use_stem(sim_world *world, const char *stem, size_t length);

// For a new species: a slot never used, or else the one longest extinct. NONE if there is none.
uint32_t speciation_free_slot(const sim_world *world, const sim_species *child);
// Puts a new species in a free slot, with no members and no affinities. Returns its id.
uint32_t speciation_open_slot(sim_world *world, uint32_t slot, const sim_species *child);
// How many members it starts with.
uint32_t speciation_founding_brood(const sim_world *world, const sim_species *species);

// What brood one that sets out to seek a mate will try for. Nearly always an ordinary one.
brood_kind speciation_chance_brood(const sim_world *world, uint32_t row, random_stream *random);
// A hybrid or cut-off brood is born: it joins a species that it resembles, or founds one.
void speciation_give_birth(sim_world *world, uint32_t mother_row);

// Before an ordinary birth. If the parents no longer resemble any species, they found one, with those of their
// neighbours that are like them.
void speciation_split_off(sim_world *world, uint32_t mother_row);
