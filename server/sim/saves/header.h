// What a save says of the build that wrote it, so that a later one can read it. The world's hash leaves it out.
#pragma once

#include "server/sim/allocate.h"

#define HEADER_FIELDS(X)                                                                         \
    X(uint32_t, state_version, )                                                                 \
    X(uint32_t, rules_version, )                                                                 \
    X(float, trait_least, [SIM_TRAIT_COUNT]) /* what the animals' trait bytes are relative to */ \
    X(float, trait_most, [SIM_TRAIT_COUNT])

typedef struct {
    HEADER_FIELDS(SAVED_MEMBER)
    world_capacities capacities;
} save_header;

save_header header_of(const sim_world *world);
// The first release wrote no header. This is what it would have said.
save_header header_of_first_release(uint32_t fish);
// Whether another build wrote it, so that what is derived must be derived again.
bool header_is_outdated(const save_header *self);
