// Moves a circle among fixed capsules in sub-steps, sliding along those it meets.
#pragma once

#include "common/maths.h"

typedef struct {
    vec2 position;
    vec2 velocity;   // what was given, less the part that pointed into the surfaces it met
    int32_t touched; // the index of the first obstacle it met, or -1
} slide_result;

// Moves by `velocity` for one tick, keeping the centre inside `sea`. `obstacles` must hold all within
// 2 radius + |velocity| of the centre.
// At any speed the centre crosses no obstacle, and a circle that began clear of them all ends clear of them all.
// One that began overlapping goes no deeper, and is eased out by up to its radius a call. One whose centre began inside
// is instead put in the nearest water that is clear of the whole list.
slide_result slide_circle(vec2 centre, float radius, vec2 velocity, const capsule *obstacles, uint32_t count, rect sea);
