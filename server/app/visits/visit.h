// One connection's visit, while it lasts. Nothing of it is stored but what it adds to the hour's counts.
#pragma once

#include <stdbool.h>

// A zeroed one is no visit.
typedef struct {
    bool under_way;
    bool counted;    // among the visits, here or on an earlier connection
    double noted_at; // on the steady clock: up to when its time has been added
    double seconds;  // that it has added
} visit_state;
