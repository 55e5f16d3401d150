// Where prey look for hunters. It is renewed whenever hunters decide.
#pragma once

#include "server/sim/stores/alerts.h"
#include "server/sim/stores/saved.h"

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
    bool *attacking;
} threat_store;

void threats_create(threat_store *self, vec2 size, uint32_t capacity);
void threats_destroy(threat_store *self);
// A band's part of sorting so many of the unsorted threats, whose cells are set. It clears the band's alerts, and marks
// those within sight of a threat.
void threats_index(threat_store *self, band part, uint32_t count, alert_map *alerts);
// The same for the threats of a restored world.
void threats_resume(threat_store *self, alert_map *alerts);
