// Firing events, and what those under way do to the sea.
#pragma once

#include "server/sim/api/inputs.h"
#include "server/sim/stores/water.h"

// Fires one at `place`, or anywhere if that is NULL. Returns its id, or 0 when too many are under way.
uint32_t event_fire(sim_world *world, uint32_t kind, const vec2 *place, float strength, sim_source source);
// Ends the one at that index now, with the objects and migrations that it brought. Animals and food stay.
void event_cancel(sim_world *world, uint32_t index);

// Ends those that are over, and lets the others act.
void events_step(sim_world *world);
void events_gather_conditions(sim_world *world);
// The flow and the degrees that events add at a point.
water_cell events_stir(const sim_world *world, vec2 point);
