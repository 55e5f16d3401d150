// What each kind of effect does to the world.
#pragma once

#include "common/random.h"
#include "server/sim/rules/events/catalogue.h"
#include "server/sim/stores/water.h"

enum { PULSE_TICKS = 5 };

void effect_start(sim_world *world, const event *self, effect what, random_stream *random);
void effect_cancel(sim_world *world, const event *self, effect what);
// Every PULSE_TICKS while the event lasts.
void effect_pulse(sim_world *world, const event *self, effect what, random_stream *random);
// What it adds to the water at a point.
water_cell effect_stir(const sim_world *world, const event *self, effect what, vec2 point);
