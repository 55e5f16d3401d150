// From a rested adult to a litter: seeking, pairing, gestation and birth.
#pragma once

#include "common/random.h"
#include "server/sim/life/animals.h"

#include "server/sim/api/base.h"

typedef struct {
    // For each large cell and species slot, the handle of a willing adult, or a stale one. It lets the sparse find
    // each other from far beyond their sight.
    grid layout;
    uint32_t *callers, caller_count;
    uint32_t *due, due_count; // handles of those that give birth in this tick
} mating_store;

void mating_create(sim_world *world);
void mating_destroy(sim_world *world);

// Part of an animal's turn in the biology phase.
bool mating_has_business(const sim_world *world, uint32_t slot, const life *self);
void mating_take_turn(sim_world *world, uint32_t row);
// Part of the bookkeeping phase.
void mating_deliver(sim_world *world);

bool mating_has_room(const sim_world *world, uint32_t young);
void mating_add_young(sim_world *world, uint32_t mother_row, uint32_t slot, const uint8_t *genes, uint32_t generation,
                      random_stream *random);
