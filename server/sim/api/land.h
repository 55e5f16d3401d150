// A world's geography. None of it changes after the world is made.
#pragma once

#include "protocol/places.h"
#include "server/sim/api/base.h"

SIM_NAMED_ENUM(sim_place, PLACES, SIM_PLACE_COUNT);

enum { SIM_MAX_LAND_POINTS = 513, SIM_MAX_LANDMARKS = 24 };

// The sea bed is a line through evenly spaced points, from the left wall to the right. All below it is solid.
// A world from the first release has no points: its floor is the sea's lower edge.
typedef struct {
    uint32_t count;
    const float *y;      // in whole units
    const uint8_t *beds; // the sim_place of the bed at each point
} sim_land;

sim_land sim_land_of(const sim_world *world);
sim_place sim_place_at(const sim_world *world, vec2 point);

// A place worth a name on a map, and a point in its water from which to look at it.
typedef struct {
    uint8_t place;
    vec2 position;
} sim_landmark;

// Returns how many there are.
size_t sim_landmarks(const sim_world *world, sim_landmark found[SIM_MAX_LANDMARKS]);

typedef struct {
    uint32_t counts[SIM_PLACE_COUNT];
    vec2 densest; // a member in the part of the sea that holds most
} sim_whereabouts;

// Of the species in a slot. It looks at every animal.
sim_whereabouts sim_whereabouts_of(const sim_world *world, uint32_t slot);
