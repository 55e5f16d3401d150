// Pushes overlapping bodies apart, one island of touching bodies at a time. Bodies move without turning.
// It keeps nothing between calls.
#pragma once

#include "server/sim/geometry/narrow_phase.h"

typedef struct contact_solver contact_solver;

typedef struct {
    capsule *shapes;             // moved in place
    const float *inverse_masses; // 0 for a fixed body, which joins no two islands
    uint32_t body_count;
    const body_pair *pairs; // candidates from a broad phase; those that don't touch cost little
    uint32_t pair_count;
    uint32_t iterations; // the most passes over one island; it stops sooner once it is at rest
} contact_problem;

typedef struct {
    uint32_t contacts; // pairs that overlapped at the start
    uint32_t islands;  // those with at least one such pair
} contact_summary;

contact_solver *contact_solver_create(uint32_t body_capacity, uint32_t pair_capacity);
void contact_solver_destroy(contact_solver *solver);

// Bodies and pairs beyond the capacities are left out.
contact_summary contact_solver_run(contact_solver *solver, contact_problem problem);
