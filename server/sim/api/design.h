// A visitor's design for a species: what it would be, how it would fare, and the input that releases it.
#pragma once

#include "server/sim/api/inputs.h"
#include "server/sim/api/land.h"
#include "server/sim/api/species.h"

typedef struct {
    uint32_t model; // the id of the species that it started from, which becomes its parent
    float genome[SIM_GENE_COUNT];
    uint8_t formation, defence; // ways of behaving, which no gene holds
} sim_design;

// Rounds the genes, which must be in [0, 1], to what an animal can carry.
sim_design sim_design_of(const sim_species *model, const float *genome);
// The species that it would be, with no id, name or members.
sim_species sim_design_species(const sim_design *design);
// For SIM_INPUT_CREATE.
sim_payload sim_design_payload(const sim_design *design);

// A species to stand in the place of one of the usual founders, whose share of a new sea it gets. It hunts only if that
// one does.
typedef struct {
    char name[SIM_NAME_SIZE]; // empty to keep the usual founder
    sim_design design;
} sim_founder;

// With its name, but no id or members.
sim_species sim_usual_founder(uint32_t slot);

// A forecast for the studio's meters. No rule reads it.
typedef struct {
    float speed, safety, food, breeding; // each from 0 to 1
    vec2 home;                           // a good spot in the water that it would keep to
    sim_place place;                     // where most of that water is
} sim_prospects;

sim_prospects sim_design_prospects(const sim_world *world, const sim_design *design);

enum { SIM_OFFERED_NAMES = 1024, SIM_OFFERED_NAME_SIZE = 16 };

// One of the names that visitors may choose. They are the same in every world, and a few are repeated.
void sim_offered_name(uint32_t index, char name[SIM_OFFERED_NAME_SIZE]);
