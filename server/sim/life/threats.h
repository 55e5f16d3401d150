// Where prey look for hunters. It is renewed whenever hunters decide.
#pragma once

#include "server/sim/space/grid.h"
#include "server/sim/state/saved.h"

// A hunter as its prey sees it: a tick ahead of where it decided.
#define THREAT_FIELDS(X)                                   \
    X(vec2, position, )                                    \
    X(float, range, ) /* as a share of the prey's sight */ \
    X(uint8_t, slot, )
SAVED_STRUCT(threat, THREAT_FIELDS);

typedef struct {
    threat *items;
    uint32_t count;
    grid index;
    // Scratch.
    threat *unsorted;
    uint32_t *cells, *order;
} threat_store;

void threats_create(sim_world *world);
void threats_destroy(sim_world *world);
// Rebuilds the index and the alerts of a restored world.
void threats_resume(sim_world *world);
// From the hunters in those rows.
void threats_renew(sim_world *world, const uint32_t *rows, uint32_t hunters);
