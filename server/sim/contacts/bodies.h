// Contacts among what moves: large bodies with each other, and small fish with the largest.
#pragma once

#include "server/sim/contacts/solver.h"
#include "server/sim/contacts/sweep.h"
#include "server/sim/steering/kernel.h"

// The large movers are the hunters, then the debris.
typedef struct {
    sweep *sweeper;
    contact_solver *solver;
    capsule *shapes;
    float *inverse_masses;
    uint32_t *owners; // a row, or an object's index
    body_pair *pairs;
    uint32_t pair_capacity;
} body_scratch;

void bodies_create(sim_world *world);
void bodies_destroy(sim_world *world);

void bodies_step(sim_world *world);
