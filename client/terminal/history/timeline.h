// A span of ticks laid across some columns.
#pragma once

#include <stdint.h>

typedef struct {
    int width; // 0 where there is no room for one
    double first_tick, last_tick;
} timeline;

int timeline_column(const timeline *axis, double tick);
// Labels each end with how long ago it was.
void timeline_print(const timeline *axis, int indent, int64_t now);
