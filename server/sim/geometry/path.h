// A way round obstacles.
#pragma once

#include "common/maths.h"

enum { PATH_MOST_POINTS = 12 };

// The turning points after the start, then the goal. A path with more turns holds its first ones: plan again there.
typedef struct {
    uint32_t count;
    vec2 points[PATH_MOST_POINTS];
} path;

typedef enum {
    PATH_FOUND,
    PATH_NONE,    // an end is inside an obstacle or outside the sea, or no water joins the two
    PATH_GAVE_UP, // the search reached its bound first
} path_outcome;
