// Random scenes, and geometry in doubles that shares no code with what it checks.
#pragma once

#include "common/random.h"

// Half are circles. Radii are spread evenly over the logarithms from `smallest` to `largest`.
capsule scene_capsule(random_stream *random, rect area, float smallest, float largest);
void scene_fill(capsule *shapes, uint32_t count, random_stream *random, rect area, float smallest, float largest);

double exact_point_distance(double x, double y, capsule segment);

// Between the surfaces: negative where they overlap.
double exact_gap(capsule first, capsule second);
double exact_narrowest_gap(capsule shape, const capsule *others, uint32_t count);

static inline capsule circle_at(vec2 centre, float radius) { return (capsule){centre, centre, radius}; }
