// What the steps of one tick hand to each other. Nothing here carries to the next tick.
#pragma once

#include "server/sim/api/statistics.h"
#include "server/sim/geometry/solver.h"
#include "server/sim/geometry/sweep.h"
#include "server/sim/stores/animals.h"
#include "server/sim/stores/blooms.h"

#define AS_BYTES(name) uint8_t *name;
typedef struct {
    PACKED_COLUMNS(AS_BYTES)
} packed_animals;

// What one animal's turn leaves to be settled in row order, since it reaches beyond that animal.
typedef struct {
    uint32_t row;
    sim_death fate; // SIM_DEATH_COUNT for one that lives on, and has mating to see to
} unsettled_turn;

// Plankton and krill that one animal has strained from a cell of the blooms.
typedef struct {
    uint32_t cell;
    drifting_food meals;
    uint8_t slot; // of the eater
} mouthful;

typedef enum { SHED_PLAIN, SHED_CHANGING, SHED_JUMPING } shedding_kind;

// One host's spores, for the strain that fits it best.
typedef struct {
    uint32_t row, strain;
    float spores, burden;
    uint8_t slot, kind;
} shedding;

// For one block of rows.
typedef struct {
    uint32_t count, mouthful_count, shedding_count, energy_spent[SIM_EXPENSE_COUNT];
    cell_span eaten; // the cells of the blooms that its mouthfuls are within
} turn_totals;

typedef struct {
    unsettled_turn turns[ANIMAL_BLOCK];
    mouthful mouthfuls[ANIMAL_BLOCK];
    shedding sheddings[ANIMAL_BLOCK];
} turn_lists;

// A mouth at some food. Claims are settled afterwards in row order, since two may want the last bite.
typedef struct {
    uint32_t row, handle, food, seaweed;
} meal_claim;

typedef struct {
    meal_claim *claims; // ANIMAL_BLOCK for each block
    uint32_t *counts;   // by block
} meal_claims;

// The large movers are the hunters, then the debris.
typedef struct {
    sweep *sweeper;
    contact_solver *solver;
    capsule *shapes;
    float *inverse_masses;
    uint32_t *owners; // a row, or an object's index
    body_pair *pairs;
    uint32_t count, pair_capacity;
} body_scratch;

typedef struct {
    turn_totals *turn_totals; // by block, like the next
    turn_lists *turn_lists;
    bool *has_reacted; // by block
    packed_animals packed;
    uint32_t *sampled_cells; // of the potential field, for the animals that are scattered into it
    uint8_t *moves;          // by row: what a device is to do with it
    meal_claims claims;
    body_scratch bodies;
} tick_scratch;

void scratch_create(tick_scratch *self, uint32_t row_capacity, uint32_t body_capacity);
void scratch_destroy(tick_scratch *self);
