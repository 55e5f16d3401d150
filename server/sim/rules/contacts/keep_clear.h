// Keeps whatever moves out of rocks, reefs and nets, and hunters out of refuges.
#pragma once

#include "server/sim/stores/scenery.h"

static inline float body_radius(const life *self) { return min_f(LARGEST_BODY, 1 + 0.15f * (float)self->length); }

// Rows that have just gone straight for so many ticks. `from_x` and `from_y` start at rows.first.
typedef struct {
    row_range rows;
    const float *from_x, *from_y;
    float ticks;
} moved_rows;

// Those that met scenery on the way slide along it instead.
void keep_clear(sim_world *world, moved_rows moved);

// Where a circle ends that tries to take that step.
vec2 keep_clear_step(const sim_world *world, vec2 from, float radius, vec2 step, bool hunter);
