// How new species arise. A world owes itself one at a steady rate, whatever its size. While one is owed, a species is
// picked to try: one of its members takes a mate of another species, or has a brood that is cut off and drifts.
#pragma once

#include "server/sim/life/animals.h"

#include "common/random.h"

typedef enum { BROOD_ORDINARY, BROOD_HYBRID, BROOD_CUT_OFF } brood_kind;

enum { NOVELTY_MEMORY = 99, NAME_BUCKETS = 1 << 16 };

#define SPECIATION_FIELDS(X)                                                                \
    X(uint64_t, due_tick, )                                                                 \
    X(uint64_t, next_pick_tick, )                                                           \
    X(float, drift, )                      /* the share of a hybrid's genes that drift */   \
    X(float, novelties, [NOVELTY_MEMORY])  /* of the latest species, to rank the next by */ \
    X(uint32_t, name_uses, [NAME_BUCKETS]) /* by a hash of the stem */                      \
    X(uint8_t, picked_slot, )                                                               \
    X(uint8_t, picked_brood, ) /* BROOD_ORDINARY when none is wanted */
SAVED_STRUCT(speciation, SPECIATION_FIELDS);

void speciation_begin(sim_world *world, random_stream *random);
// Once a second.
void speciation_step(sim_world *world);

static inline brood_kind speciation_wish(const speciation *self, uint32_t slot) {
    return slot == self->picked_slot ? self->picked_brood : BROOD_ORDINARY;
}

// The wished-for brood has been conceived.
void speciation_claim(sim_world *world);

// Such a brood is born: it joins a species that it resembles, or founds one.
void speciation_give_birth(sim_world *world, uint32_t mother_row);
